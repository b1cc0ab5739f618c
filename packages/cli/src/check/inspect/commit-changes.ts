import { awaitedAt, type Commit, commitAt, type Member, versionsUpTo } from '../system.ts';
import type { Change } from './changes.ts';

/** A saga ends under the `commit` that it began with, or under none. */
export function* commitChanges(old: Member, now: Member): Generator<Change> {
  const latest = old.flow.version;
  for (const version of versionsUpTo(latest, [old, now])) {
    const change = differenceAt(version, commitAt(old, version), commitAt(now, version), latest + 1);
    if (!change) continue;
    const [what, remedy] = change;
    yield {
      rule: 'commit-changed',
      // Sagas older than the version being replaced have usually ended.
      severity: version === latest ? 'error' : 'warning',
      message: `For sagas of version ${version}, ${old.id} ${what}.`,
      remedy: `${remedy}; or deploy it only when none is in flight.`,
    };
    return;
  }
}

function differenceAt(
  version: number,
  was: Commit | undefined,
  is: Commit | undefined,
  next: number,
): [what: string, remedy: string] | undefined {
  if (!was) {
    return (
      is && [
        'has gained a "commit". An older instance could cancel one after its go-ahead',
        `Raise the flow's version to ${next}, and give the commit since: ${next}`,
      ]
    );
  }
  if (!is) {
    return [
      'has lost its "commit". One could be cancelled after its pivot took effect, or wait for a go-ahead that never comes',
      `Keep the commit, with since: ${was.since}`,
    ];
  }
  if (was.emits !== is.emits) {
    return [
      `gave the go-ahead with ${was.emits}, and now with ${is.emits}. One that has had it could hang for ever`,
      `Keep ${was.emits}`,
    ];
  }
  if (was.refusal !== is.refusal) {
    return [
      `took the pivot's refusal to be ${was.refusal ?? 'impossible'}, and now ${is.refusal ?? 'impossible'}. An instance that missed it would leave the saga hanging for ever`,
      'Keep commit.refusal as it was',
    ];
  }
  const [before, after] = [was, is].map(({ on }) => awaitedAt(on, version).toSorted().join(' and '));
  if (before === after) return undefined;
  return [
    `gave the go-ahead after ${before}, and now after ${after}. One caught in between would hang until its deadline`,
    `Raise the flow's version, add events to commit.on with since(${next}, …), and drop them with until(${next}, …)`,
  ];
}
