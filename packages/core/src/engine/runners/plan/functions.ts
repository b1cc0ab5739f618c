import { parse, stringify } from 'devalue';
import type { EventType } from '../../../declare/event.ts';
import type { Flow } from '../../../declare/flow.ts';
import type { PlanParts } from '../../../declare/plan.ts';
import { messageOf, QuadrilleError } from '../../../errors.ts';
import type { EachNode, PlanNode, WhenNode } from '../../../kinds/plan/declaration.ts';
import { type Ask, idOf, MAX_BRANCHES, nodesOf, type Place, placesOf } from '../../../kinds/plan/places.ts';
import type { Frame, World } from '../../../kinds/plan/state.ts';
import type { WriterSchemas } from '../../../store/schemas.ts';
import type { Parts } from './parts.ts';

// Items come from events' data, which has dates, big integers and bytes.
const TO_TEXT = { Buffer: (value: unknown) => Buffer.isBuffer(value) && [value.toString('base64')] };
const FROM_TEXT = { Buffer: ([text]: [string]) => Buffer.from(text, 'base64') };

/** Calls a plan's functions for one move of one saga, with what each may see. */
export class Functions<Tx> implements World {
  readonly #flow: Flow;
  readonly #plan: PlanParts;
  readonly #parts: Parts<Tx>;
  readonly #schemas: WriterSchemas;
  /** A move starts over when it finds that it must read more, and its functions need not. */
  readonly #results = new Map<string, unknown>();

  constructor(flow: Flow, plan: PlanParts, parts: Parts<Tx>, schemas: WriterSchemas) {
    this.#flow = flow;
    this.#plan = plan;
    this.#parts = parts;
    this.#schemas = schemas;
  }

  frame(each: EachNode, branch: number): Frame {
    return this.#parts.get('frame', `${each.name}/${branch}`) ?? {};
  }

  applies(when: WhenNode, branch: number | undefined): boolean {
    const each = [...nodesOf(this.#plan.steps)].find(([node]) => node === when)?.[1];
    return Boolean(this.#call(when.name, each, branch));
  }

  count(each: EachNode): number {
    const items = this.#call(each.name, undefined, undefined);
    if (!Array.isArray(items)) throw this.#misuse(each.name, 'must return an array');
    if (items.length > MAX_BRANCHES)
      throw this.#misuse(
        each.name,
        `listed ${items.length} items, and the most is ${MAX_BRANCHES}. Put several in one item`,
      );
    try {
      for (const [branch, item] of items.entries())
        this.#parts.set('item', `${each.name}/${branch}`, stringify(item, TO_TEXT));
    } catch (error) {
      throw this.#misuse(
        each.name,
        `listed an item that cannot be stored: ${messageOf(error)}. List plain data`,
      );
    }
    this.#parts.set('count', each.name, items.length);
    return items.length;
  }

  /** Lists the items of each `each` that a completed saga went through, and this database has not. */
  listAll(steps: readonly PlanNode[]): void {
    this.#parts.requireAll();
    for (const node of steps) {
      if (node.type === 'together') this.listAll(node.branches.flat());
      else if (node.type === 'when' && this.applies(node, undefined)) this.listAll(node.steps);
      else if (node.type === 'each' && this.#parts.get('count', node.name) === undefined) this.count(node);
    }
  }

  dataOf({ place, branch }: Ask): unknown {
    return this.#call(place.name, place.each, branch);
  }

  /** Its properties are read and decoded only when they are used, and each function gets its own copies. */
  seen(each?: EachNode, branch?: number): object {
    const getters: [string, () => unknown][] = [['start', () => this.#data('start', this.#flow.starts)]];
    for (const [node, within] of nodesOf(this.#plan.steps)) {
      if (node.type === 'each' && node !== each) getters.push([node.name, () => this.#list(node)]);
      else if ('command' in node && !within)
        getters.push([node.name, () => this.#answer(node.name, undefined)]);
    }
    return lazily(each && branch !== undefined ? [...getters, ...this.#ofBranch(each, branch)] : getters);
  }

  #call(name: string, each: EachNode | undefined, branch: number | undefined): unknown {
    const key = `${name}/${branch}`;
    if (this.#results.has(key)) return this.#results.get(key);
    const result = this.#plan.functions.get(name)?.(this.seen(each, branch) as never);
    if (result instanceof Promise) {
      result.catch(() => {});
      throw this.#misuse(name, 'is async. It may only compute, so ask a participant for anything else');
    }
    this.#parts.requireNoneMissed();
    this.#results.set(key, result);
    return result;
  }

  #ofBranch(each: EachNode, branch: number): [string, () => unknown][] {
    const item = (): unknown => parse(String(this.#parts.get('item', `${each.name}/${branch}`)), FROM_TEXT);
    const places = [...placesOf(this.#plan.steps).values()].filter((place) => place.each === each);
    return [
      ['item', item],
      ...places.map(({ name }): [string, () => unknown] => [name, () => this.#answer(name, branch)]),
    ];
  }

  #list(each: EachNode): object[] | undefined {
    this.#parts.requireAll();
    const length = this.#parts.get('count', each.name);
    return length === undefined
      ? undefined
      : Array.from({ length }, (_, branch) => lazily(this.#ofBranch(each, branch)));
  }

  #answer(name: string, branch: number | undefined): unknown {
    const place = placesOf(this.#plan.steps).get(name) as Place;
    return this.#data(idOf({ place, branch }), this.#plan.commands.get(name)?.succeeds as EventType);
  }

  #data(id: string, event: EventType): unknown {
    const stored = this.#parts.get('data', id);
    if (stored !== 'unreadable') return stored && this.#schemas.read(event, stored);
    const message = `The plan of "${this.#flow.name}" needs the data of "${id}", whose "${event.name}" could not be read. Redrive its dead letter, or have it sent again.`;
    throw new QuadrilleError('INVALID_EVENT', message);
  }

  #misuse(name: string, what: string): QuadrilleError {
    return new QuadrilleError(
      'INVALID_DECLARATION',
      `In the plan of "${this.#flow.name}", the function of "${name}" ${what}.`,
    );
  }
}

function lazily(getters: readonly [string, () => unknown][]): object {
  const object = {};
  for (const [name, read] of getters) {
    let kept: [unknown] | undefined;
    Object.defineProperty(object, name, { enumerable: true, get: () => (kept ??= [read()])[0] });
  }
  return object;
}
