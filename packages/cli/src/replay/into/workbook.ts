import type pg from 'pg';
import { inBatches } from '../../topics/pace.ts';
import type { Recorded } from '../../topics/recorded.ts';
import { recordLine, toRecordLine } from '../export-format.ts';
import type { Fact } from './facts.ts';
import type { Move } from './plan.ts';

const PAGE = 200;

// Text and not json, which cannot hold a NUL.
const TABLES = `
  create temporary table replay_chosen (saga_id text collate "C" primary key);
  create temporary table replay_history (n bigserial, saga_id text collate "C", line text);
  create temporary table replay_moves (n bigserial, at float8, tie float8, line text);
  create temporary table replay_facts (n bigserial, saga_id text collate "C", side text, line text)`;

export type Side = 'recorded' | 'replayed';
export type SagaFact = readonly [sagaId: string, fact: Fact];

/** A replay's working data. It is in temporary tables, so that memory does not grow with the number of sagas. */
export class Workbook {
  readonly #client: pg.Client;

  static async open(client: pg.Client): Promise<Workbook> {
    await client.query(TABLES);
    return new Workbook(client);
  }

  private constructor(client: pg.Client) {
    this.#client = client;
  }

  async choose(entries: readonly Recorded[]): Promise<void> {
    await this.#client.query('insert into replay_chosen select unnest($1::text[]) on conflict do nothing', [
      entries.flatMap(({ sagaId }) => sagaId ?? []),
    ]);
  }

  async addHistory(entries: AsyncIterable<Recorded>, onlyChosen: boolean): Promise<void> {
    await this.#client.query('analyze replay_chosen');
    for await (const batch of inBatches(entries)) {
      await this.#client.query(
        `insert into replay_history (saga_id, line)
         select saga_id, line from unnest($1::text[], $2::text[]) with ordinality as entry (saga_id, line, n)
         where saga_id is not null and (not $3 or exists (select from replay_chosen c where c.saga_id = entry.saga_id))
         order by n`,
        [
          batch.map(({ sagaId }) => sagaId),
          batch.map((entry) => JSON.stringify(toRecordLine(entry))),
          onlyChosen,
        ],
      );
    }
  }

  async *sagaIds(): AsyncGenerator<string> {
    for await (const { id } of this.#rows<{ id: string }>(
      'select distinct saga_id as id from replay_history',
    ))
      yield id;
  }

  async *histories(): AsyncGenerator<{ sagaId: string; entries: Recorded[] }> {
    const query =
      'select saga_id as id, array_agg(line order by n) as lines from replay_history group by 1 order by 1';
    for await (const { id, lines } of this.#rows<{ id: string; lines: string[] }>(query)) {
      yield { sagaId: id, entries: lines.map((line) => recordLine.parse(JSON.parse(line))) };
    }
  }

  async addMoves(moves: readonly Move[]): Promise<void> {
    const lines = moves.map((move) =>
      JSON.stringify({ ...move, event: move.event && toRecordLine(move.event) }),
    );
    await this.#client.query(
      'insert into replay_moves (at, tie, line) select * from unnest($1::float8[], $2::float8[], $3::text[])',
      [moves.map(({ at }) => at), moves.map(({ tie }) => tie), lines],
    );
  }

  async *moves(): AsyncGenerator<Move> {
    for await (const { line } of this.#rows<{ line: string }>(
      'select line from replay_moves order by at, tie, n',
    )) {
      const move = JSON.parse(line) as Move;
      yield move.event ? { ...move, event: recordLine.parse(move.event) } : move;
    }
  }

  async addFacts(side: Side, facts: readonly SagaFact[]): Promise<void> {
    await this.#client.query(
      'insert into replay_facts (side, saga_id, line) select $1, * from unnest($2::text[], $3::text[])',
      [side, facts.map(([sagaId]) => sagaId), facts.map(([, fact]) => JSON.stringify(fact))],
    );
  }

  async *facts(): AsyncGenerator<{ sagaId: string } & Record<Side, Fact[]>> {
    const query = `
      select saga_id as id, array_agg(line order by n) filter (where side = 'recorded') as recorded,
        array_agg(line order by n) filter (where side = 'replayed') as replayed
      from replay_facts group by 1 order by 1`;
    const parse = (lines: string[] | null): Fact[] => (lines ?? []).map((line) => JSON.parse(line) as Fact);
    for await (const row of this.#rows<{ id: string } & Record<Side, string[] | null>>(query)) {
      yield { sagaId: row.id, recorded: parse(row.recorded), replayed: parse(row.replayed) };
    }
  }

  async *#rows<Row extends object>(query: string): AsyncGenerator<Row> {
    await this.#client.query(`declare page cursor with hold for ${query}`);
    for (let size = PAGE; size === PAGE;) {
      const { rows } = await this.#client.query<Row>(`fetch ${PAGE} from page`);
      size = rows.length;
      yield* rows;
    }
    await this.#client.query('close page');
  }
}
