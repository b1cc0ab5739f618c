import type { System } from '../system.ts';
import type { Servers } from './asyncapi-servers.ts';

const HEADERS = {
  ce_specversion: 'The CloudEvents version: 1.0.',
  ce_id: "The event's id, the same on every redelivery.",
  ce_type: "The event's name.",
  ce_source: 'The participant that emitted it.',
  ce_time: 'When it was emitted, in RFC 3339.',
  ce_flow: 'The flow of its saga.',
  ce_flowversion: 'The version of the flow when its saga began.',
  ce_sagastart: 'When its saga began, in RFC 3339.',
  ce_deadlinems: 'On the event that starts a saga, how many milliseconds it may take.',
  ce_causationid: 'The id of the event that led to it.',
  ce_ask: 'In a plan, which ask it belongs to, such as card or held/3. An answer echoes that of its request.',
  ce_reason: 'Why its saga is unwinding.',
  traceparent: 'W3C trace context.',
  tracestate: 'What tracing vendors add to it.',
  'content-type': 'application/avro.',
};

/** An AsyncAPI 3 document: a channel for each event, and an operation for each sending and receiving. */
export function asyncApi(system: System, topicFor: (event: string) => string, servers?: Servers): object {
  const { participants, handlers, flows } = system;
  const uses = [
    ...handlers.flatMap((handler) => [
      ...handler.consumes.map((event) => ({ ...handler, action: 'receive', event })),
      ...handler.emits.map((event) => ({ ...handler, action: 'send', event })),
    ]),
    ...participants.flatMap(({ name, publishes }) =>
      publishes.map((event) => ({ participant: name, id: name, action: 'send', event })),
    ),
  ];
  const events = [...new Set(uses.map(({ event }) => event))].toSorted();
  const meanings = meaningsIn(system);

  const messageFor = (event: string): object => {
    // Participants may hold different versions of a schema. The sender's is the one on the wire.
    const senders = uses.filter((use) => use.event === event && use.action === 'send');
    const holders = participants.filter(({ schemas }) => Object.hasOwn(schemas, event));
    const holder = holders.find(({ name }) => senders.some((use) => use.participant === name)) ?? holders[0];
    const schema = holder?.schemas[event];
    // Its headers, key and encoding are its owner's to describe.
    if (!schema && participants.some(({ outside }) => outside?.includes(event)))
      return { name: event, contentType: 'application/octet-stream' };
    return {
      name: event,
      ...(typeof schema?.doc === 'string' && { summary: schema.doc }),
      ...(meanings.has(event) && { description: meanings.get(event) }),
      headers: { $ref: '#/components/schemas/headers' },
      ...(schema && { payload: { schemaFormat: 'application/vnd.apache.avro;version=1.9.0', schema } }),
      bindings: {
        kafka: {
          key: { type: 'string', description: 'The saga id, in UTF-8.' },
          schemaIdLocation: 'payload',
          schemaIdPayloadEncoding: 'confluent',
          schemaLookupStrategy: 'TopicNameStrategy',
        },
      },
    };
  };

  return {
    asyncapi: '3.0.0',
    info: {
      title: `Events of ${participants.map(({ name }) => name).join(', ')}`,
      version: flows.map(({ name, version }) => `${name}.${version}`).join('+') || '1',
    },
    ...(servers && { servers }),
    defaultContentType: 'application/avro',
    channels: Object.fromEntries(
      events.map((event) => [
        keyOf(event),
        { address: topicFor(event), messages: { [keyOf(event)]: messageFor(event) } },
      ]),
    ),
    operations: Object.fromEntries(
      uses.map(({ participant, id, action, event }) => [
        [...id.split('/'), action, event].map(keyOf).join('--'),
        {
          action,
          summary: `${id} ${action}s ${event}.`,
          channel: { $ref: `#/channels/${keyOf(event)}` },
          tags: [{ name: participant }],
        },
      ]),
    ),
    components: {
      schemas: {
        headers: {
          type: 'object',
          properties: Object.fromEntries(
            Object.entries(HEADERS).map(([name, description]) => [name, { type: 'string', description }]),
          ),
        },
      },
    },
  };
}

/** What the events of commands and of a point of no return ask of whoever gets them. */
function meaningsIn({ handlers }: System): Map<string, string> {
  const meanings = new Map<string, string>();
  for (const { commit } of handlers) {
    if (commit)
      meanings.set(
        commit.emits,
        'The go-ahead. From now on only a refusal of the pivot can cancel the saga.',
      );
  }
  const plans = handlers.flatMap(({ orchestration }) => orchestration?.plans ?? []);
  for (const { command, recall, phase } of plans.flatMap(({ asks }) => [...asks.values()])) {
    const { name, asks, succeeds, refuses } = command;
    const verdicts = refuses ? `${succeeds} or ${refuses}` : succeeds;
    meanings.set(asks, `The command "${name}". Answer with ${verdicts}, and again if it is repeated.`);
    meanings.set(succeeds, `The success of the command "${name}".`);
    if (refuses) meanings.set(refuses, `The refusal of the command "${name}".`);
    if (!recall) continue;
    meanings.set(
      recall.asks,
      phase
        ? `A request to halt the pivot "${name}". Answer with ${recall.answers} if it has not acted, and otherwise with ${verdicts}.`
        : `A request to undo the command "${name}". Answer with ${recall.answers}, even if there is nothing to undo.`,
    );
    meanings.set(recall.answers, `The command "${name}" has no effect for this ask, and never will have.`);
  }
  return meanings;
}

/** Names from `participant()` pass unchanged. Those from a file or a topic could be anything. */
function keyOf(name: string): string {
  return name.replace(/[^\w.-]/gu, (mark) => `_${mark.codePointAt(0)}_`);
}
