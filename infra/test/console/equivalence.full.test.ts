import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import type { DeadLetter, Repair, RepairedLetter } from '../../../packages/console/src/api/repair-shapes.ts';
import type { Overview, SagaSummary } from '../../../packages/console/src/api/shapes.ts';
import { type TrackedShop, trackedShop } from '../../src/console/tracked-shop.ts';
import { Dice } from '../../src/drill/dice.ts';
import { linksFor } from './links.ts';
import { Mischief } from './mischief.ts';
import { logTaskChanges, readTruth, type Step, STEPS, tally } from './truth.ts';

const SEED = Number(process.env.SEED ?? 1);
const UNFINISHED = ['unsent', 'queued', 'running', 'retrying'];

type Truth = Awaited<ReturnType<typeof readTruth>>;

const dice = new Dice(SEED, 'console');
let tracked: TrackedShop;
let links: Awaited<ReturnType<typeof linksFor>>;
let mischief: Mischief;
/** Every status, holdup and outcome on which the two have agreed. */
const met = new Set<string>();

beforeAll(async () => {
  tracked = await trackedShop({
    ORDER_DEADLINE: '1h',
    RETRY_SCHEDULE: '400ms',
    GATEWAY_TIMEOUT: '300ms',
    GATEWAY_SETTLE: '100ms',
    STUCK_AFTER: '1s',
  });
  links = await linksFor(tracked);
  mischief = new Mischief(tracked, dice);
  await Promise.all([mischief.prepare(), logTaskChanges(tracked), tracked.console.stop()]);
  await tracked.console.start(links.env);
}, 120_000);
afterAll(async () => {
  links?.close();
  await tracked?.close();
});

async function get<Body>(path: string): Promise<Body> {
  const response = await fetch(`${tracked.console.url}/api/${path}`);
  if (!response.ok) throw new Error(`${path} answered ${await response.text()}`);
  return JSON.parse(await response.text());
}

const all = async <Item>(path: string) => (await get<{ items: Item[] }>(`${path}?limit=1000`)).items;
const withoutZeros = (counts: object) =>
  Object.fromEntries(Object.entries(counts).filter(([, n]) => n !== 0));
const totals = <Size extends string, Row extends Record<Size, number>>(
  rows: Row[],
  nameOf: (row: Row) => string,
  size: Size,
) => tally(rows.flatMap((row) => Array<string>(row[size]).fill(nameOf(row))));
const troubleOf = ({
  participant,
  state,
  owes,
  work,
}: Overview['stuck'][number] | SagaSummary['holdups'][number]) =>
  `${participant} ${state}${state === 'silent' ? ` ${owes ?? work}` : ''}`;
const withoutSaga = (holdup: string) => holdup.slice(holdup.indexOf(' ') + 1);

async function expectSameSagas({ sagas, holdups, events, deadLetters }: Truth) {
  const [overview, listed, letters] = await Promise.all([
    get<Overview>('overview'),
    all<SagaSummary>('sagas'),
    all<DeadLetter>('dead-letters'),
  ]);
  expect(Object.fromEntries(listed.map(({ id, status }) => [id, status]))).toEqual(sagas);
  const held = listed.flatMap((saga) =>
    saga.holdups.filter(({ stuck }) => stuck).map((holdup) => `${saga.id} ${troubleOf(holdup)}`),
  );
  expect(held.toSorted()).toEqual(holdups);
  expect(Object.fromEntries(letters.map(({ id, participant }) => [id, participant]))).toEqual(deadLetters);

  const flow = overview.flows[0]!;
  const statuses = tally(Object.values(sagas));
  expect({
    statuses: [overview.counts, flow.counts].map(withoutZeros),
    events: totals(flow.events, ({ name }) => name, 'count'),
    stuckSagas: overview.stuckSagas,
    incidents: totals(overview.stuck, troubleOf, 'sagas'),
    openDeadLetters: overview.openDeadLetters,
    causes: totals(overview.deadLetters, ({ participant }) => participant, 'count'),
    tracker: overview.tracker,
  }).toEqual({
    statuses: [statuses, statuses],
    events,
    stuckSagas: new Set(holdups.map((holdup) => holdup.split(' ')[0])).size,
    incidents: tally(holdups.map(withoutSaga)),
    openDeadLetters: Object.keys(deadLetters).length,
    causes: tally(Object.values(deadLetters)),
    tracker: expect.objectContaining({ current: true, problems: [] }),
  });
}

/** Returns the outcomes. Of the commands for one dead letter, one at most has the result, and it supersedes the rest. */
async function expectSameRepairs({ fates, deadLetters }: Truth, stopped?: Step) {
  const said: Record<string, string[]> = Object.fromEntries(Object.keys(fates).map((id) => [id, []]));
  const outcomes: string[] = [];
  for (const repair of await all<Repair>('repairs')) {
    const letters = await all<RepairedLetter>(`repairs/${repair.id}/dead-letters`);
    const own: string[] = letters.map(({ outcome }) => outcome);
    expect([repair.total, withoutZeros(repair.outcomes), repair.state === 'finished']).toEqual([
      letters.length,
      tally(own),
      !own.some((outcome) => UNFINISHED.includes(outcome)),
    ]);
    outcomes.push(...own);
    for (const { id, outcome } of letters)
      if (outcome !== 'stopped') (said[id] ??= []).push(`${repair.action} ${outcome}`);
  }
  for (const [id, answers] of Object.entries(said)) {
    const fate = fates[id];
    const others = answers.filter((_, nth) => nth !== answers.indexOf(fate ?? ''));
    const otherwise = !fate ? 'queued' : fate === 'overtaken' ? 'too-late' : 'superseded';
    if (!fate) expect(deadLetters[id], `The service that has yet to act on ${id}`).toBe(stopped);
    else if (fate !== 'overtaken') expect(answers, `The repairs of ${id}`).toContain(fate);
    expect(
      others.filter((answer) => !answer.endsWith(otherwise)),
      `${id}, which is ${fate}`,
    ).toEqual([]);
  }
  return outcomes;
}

/** Waits until the services that run have nothing left to do, and the console says the same as their databases. */
function expectAgreement(stopped?: Step) {
  return vi.waitFor(
    async () => {
      const truth = await readTruth(tracked);
      const silent = truth.holdups.filter((holdup) => holdup.includes(' silent '));
      expect(silent.filter((holdup) => !holdup.includes(` ${stopped} `))).toEqual([]);
      await expectSameSagas(truth);
      const outcomes = await expectSameRepairs(truth, stopped);
      expect(await readTruth(tracked)).toEqual(truth);
      const holdups = truth.holdups.map((holdup) => holdup.split(' ').slice(2).join(' '));
      for (const each of [...Object.values(truth.sagas), ...holdups, ...outcomes]) met.add(each);
    },
    { timeout: 45_000, interval: 400 },
  );
}

/** Each keeps the console from seeing `work` as it happens. */
const OUTAGES = {
  postgres: (work: Promise<void>) => during(work, links.postgres),
  kafka: (work: Promise<void>) => during(work, links.kafka),
  async crash(work: Promise<void>) {
    await tracked.console.stop('SIGKILL');
    await Promise.all([work, tracked.console.start(links.env)]);
  },
};

async function during(work: Promise<void>, link: typeof links.kafka) {
  link.cut();
  await work;
  await tracked.box.until('the console to notice', () => tracked.console.problem());
  link.mend();
}

test(`after faults, deadlines, outages and overlapping repairs, it says what the services say (seed ${SEED})`, async () => {
  const outages = dice.shuffle(Object.values(OUTAGES));
  for (const [round, stopped] of dice.shuffle(STEPS).entries()) {
    await mischief.setFaults(25, 45);
    await mischief.sendJunk();
    await outages[round]!(mischief.placeOrders(60));
    await expectAgreement();

    // Commands for the stopped service pile up, and those for the others race with deadlines and with each other.
    await tracked.shop.process(stopped).stop();
    const [first, second] = dice.shuffle(['redrive', 'discard'] as const);
    const another = STEPS.filter((step) => step !== stopped);
    await mischief.setFaults(5, 20);
    await mischief.beginAndStopRepair();
    for (const move of dice.shuffle([
      () => mischief.placeOrders(10),
      () => mischief.passDeadlines(dice.between(20, 40)),
      () => mischief.repair('redrive', { participant: another[1] }, dice.pick([10, 1000])),
      () => mischief.repairByCommand(dice.pick([first!, second!]), dice.pick(another)),
      async () => {
        await mischief.repair(first!, { participant: stopped });
        await mischief.letAMinutePass();
        await mischief.repair(second!, { participant: stopped });
      },
    ])) {
      await move();
    }
    await mischief.passDeadlines(25);
    await expectAgreement(stopped);
    await tracked.shop.process(stopped).start();
    await expectAgreement();
  }

  // A slow redrive that the deadlines overtake.
  await mischief.setFaults(0, 0);
  await mischief.repair('redrive', {}, 3);
  await mischief.passDeadlines(dice.between(50, 70));
  await expectAgreement();
  expect([...met], 'What this seed has put to the test').toEqual(
    expect.arrayContaining(
      'running compensating needs-attention completed cancelled dead-letter stuck queued mended failed-again too-late discarded superseded stopped'.split(
        ' ',
      ),
    ),
  );
}, 300_000);

test('rebuilt from nothing, and killed while it rebuilds, it claims to be current only once it has the sagas', async () => {
  const old = await tracked.box.query(
    tracked.shop.databases.order,
    `select from quadrille.states where saga_start < now() - interval '6 s'`,
  );
  const sagasOnceCurrent = async () => {
    const { tracker, counts } = await get<Overview>('overview');
    const sagas = Object.values<number>(counts).reduce((sum, count) => sum + count);
    expect(sagas).toBeGreaterThanOrEqual(tracker.current ? old.length : 0);
    return sagas;
  };
  expect(await tracked.console.stop()).toBe(0);
  const env = { DATABASE_URL: await tracked.box.createDatabase() };
  await tracked.console.start(env);
  while ((await sagasOnceCurrent()) === 0);
  await tracked.console.stop('SIGKILL');
  await tracked.console.start(env);
  await sagasOnceCurrent();
  await expectAgreement();
}, 120_000);
