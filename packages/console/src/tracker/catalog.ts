import type { Queryable } from '@quadrille/core/internal/database';
import { type Topology, topologyOf } from '@quadrille/core/internal/flows';
import { type Announcement, ownTopics } from '@quadrille/core/internal/wire';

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
  const rows = await database.query<{ body: { unread?: string } }>(
    'select body from console.announcements order by participant',
  );
  // Consoles of different releases may share the table, so each reads it as it would the topic.
  const announcements = rows.flatMap(({ body: { unread, ...json } }) => {
    const announcement = ownTopics.declarations.parse(JSON.stringify(json));
    return announcement ? { ...announcement, unread: unread ?? announcement.unread } : [];
  });
  return catalogOf(announcements);
}

export function catalogOf(announcements: readonly Announcement[]): Catalog {
  const topology = topologyOf(announcements);
  const events = topology.handlers.flatMap(({ flow, consumes, emits }) => {
    if (flow) return [...consumes, ...emits];
    return consumes.some((event) => topology.flowOfEvent.has(event)) ? emits : [];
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
    [
      JSON.stringify(
        [...latest.values()].map((each) => ({ ...ownTopics.declarations.jsonOf(each), unread: each.unread })),
      ),
    ],
  );
  return changed.length > 0;
}
