import {
  type Announcement,
  consumedBy,
  emittedBy,
  type Queryable,
  type Topology,
  topologyOf,
} from '@quadrille/core/internal';

/** Asking Kafka about any other name fails the whole request. */
const TOPIC_NAME = /^(?!\.\.?$)[\w.-]{1,249}$/;

/** What the participants have announced, and which topics that makes worth reading. */
export interface Catalog {
  readonly announcements: readonly Announcement[];
  readonly topology: Topology;
  /** The event on each topic that belongs to a saga. */
  readonly tracked: ReadonlyMap<string, string>;
}

export async function loadCatalog(database: Queryable): Promise<Catalog> {
  const rows = await database.query<{ body: Announcement }>(
    'select body from console.announcements order by participant',
  );
  return catalogOf(rows.map(({ body }) => body));
}

export function catalogOf(announcements: readonly Announcement[]): Catalog {
  const topology = topologyOf(announcements);
  const events = announcements
    .flatMap(({ handlers }) => handlers)
    .flatMap((handler) => {
      if (handler.kind !== 'reaction') return [...consumedBy(handler), ...emittedBy(handler)];
      return handler.on.some((event) => topology.flowOfEvent.has(event)) ? handler.emits : [];
    });
  const tracked = new Map(
    [...topology.eventOfTopic].filter(([topic, event]) => TOPIC_NAME.test(topic) && events.includes(event)),
  );
  return { announcements, topology, tracked };
}

/** Returns whether anything changed: a participant announces itself at every start. */
export async function saveAnnouncements(
  database: Queryable,
  announcements: readonly Announcement[],
): Promise<boolean> {
  const latest = new Map(announcements.map((announcement) => [announcement.name, announcement]));
  const changed = await database.query(
    `insert into console.announcements as old select body ->> 'name', body from json_array_elements($1) body
     on conflict (participant) do update set body = excluded.body where old.body::text <> excluded.body::text
     returning 1`,
    [JSON.stringify([...latest.values()])],
  );
  return changed.length > 0;
}
