import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Parser } from '@asyncapi/parser';
import { topologyOf } from '@quadrille/core/internal/flows';
import { expect, test } from 'vitest';
import { mermaid } from '../../src/check/render/mermaid.ts';
import { quadrille, ROOT } from '../quadrille.ts';
import { declare } from './sketch.ts';

/** A block after `<!-- generated: quadrille … -->` is what that command prints at the root. */
const GENERATED = /<!-- generated: quadrille (.+?) -->\s*```\w*\n([^]*?)```/g;

test('every generated block in the README and the docs is fresh', async () => {
  const pages = [
    'README.md',
    ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((page) => `docs/${String(page)}`),
  ];
  const blocks = pages
    .filter((page) => page.endsWith('.md') && existsSync(join(ROOT, page)))
    .flatMap((page) =>
      [...readFileSync(join(ROOT, page), 'utf8').matchAll(GENERATED)].map(([, args, text]) => ({
        page,
        args: args!,
        text,
      })),
    );
  expect(blocks.map(({ args }) => args)).toContain('check --mermaid');
  for (const { page, args, text } of blocks) {
    const { stdout } = await quadrille(args.split(' '));
    expect(text, `Paste the output of \`pnpm -s quadrille ${args}\` into ${page}`).toBe(stdout);
  }
});

test('a name cannot break out of its label in the diagram', () => {
  const [desk] = declare({ steps: {}, complete: 'paid' });
  expect(mermaid(topologyOf([{ ...desk!, name: 'a"]\n<b>' }]))).toContain(
    'n0(["a#34;#93;#10;#60;b#62;<br>begins trip"])',
  );
});

test("the shop's AsyncAPI document is valid, and says who sends and receives what", async () => {
  const env = {
    TOPIC_PREFIX: 'eu.',
    KAFKA_BROKERS: '127.0.0.1:1, 127.0.0.1:2,',
    KAFKA_TLS: 'true',
    KAFKA_SASL_MECHANISM: 'SCRAM-SHA-512',
    SCHEMA_REGISTRY_URL: 'https://me:hunter2@127.0.0.1:3/base/',
  };
  const { stdout } = await quadrille(['check', '--asyncapi'], { env });
  const server = {
    protocol: 'kafka-secure',
    security: [{ type: 'scramSha512' }],
    bindings: { kafka: { schemaRegistryUrl: 'https://127.0.0.1:3/base' } },
  };
  expect(JSON.parse(stdout).servers).toEqual({
    'broker-1': { host: '127.0.0.1:1', ...server },
    'broker-2': { host: '127.0.0.1:2', ...server },
  });
  const { document, diagnostics } = await new Parser().parse(stdout);
  expect(diagnostics.filter(({ severity }) => severity <= 1)).toEqual([]);

  const charged = document!.channels().get('payment.charged')!;
  expect(charged.address()).toBe('eu.payment.charged');
  const operations = charged.operations().all();
  expect(operations.map((operation) => `${operation.tags().all()[0]?.name()} ${operation.action()}`)).toEqual(
    ['payment send', 'points receive'],
  );
  expect(
    JSON.parse(stdout).channels['payment.charged'].messages['payment.charged'].payload.schema,
  ).toMatchObject({
    type: 'record',
    name: 'PaymentCharged',
  });
});

test("the marketplace's plan is proved, and drawn in order, and its AsyncAPI document says how each request is answered", async () => {
  const cwd = join(ROOT, 'examples/marketplace');
  const [drawn, described, report] = await Promise.all(
    ['--mermaid', '--asyncapi', '--json'].map(
      async (flag) => (await quadrille(['check', flag], { cwd })).stdout,
    ),
  );
  expect(JSON.parse(report!)).toMatchObject({
    findings: [],
    flows: [{ proved: true, hasPlan: true, hasPivot: true }],
  });
  const captions = new Map(
    [...drawn!.matchAll(/(n\d+)[[({]+"\w+<br>([^<"]+)/g)].map(([, id, text]) => [id, text]),
  );
  const arrows = [...drawn!.matchAll(/(n\d+) (-\.?->)\S* (n\d+)/g)].map(
    ([, from, arrow, to]) => `${captions.get(from)} ${arrow} ${captions.get(to)}`,
  );
  expect(arrows.filter((arrow) => /buy-label|ship-parcel/.test(arrow))).toEqual([
    'authorise-card --> buy-label',
    'review-order --> buy-label',
    'buy-label --> ship-parcel',
    'ship-parcel --> capture-card',
    'ship-parcel -.-> unwinds',
    'unwinds -.-> undo buy-label',
    'undo buy-label -.-> undo review-order',
    'undo buy-label -.-> undo authorise-card',
  ]);

  const { document, diagnostics } = await new Parser().parse(described!);
  expect(diagnostics.filter(({ severity }) => severity <= 1)).toEqual([]);
  const meaningOf = (event: string) => document!.channels().get(event)?.messages().all()[0]?.description();
  expect(['stock.requested', 'reserve-stock.undo', 'ship-parcel.halt'].map(meaningOf)).toEqual([
    expect.stringContaining('stock.reserved or stock.refused'),
    expect.stringContaining('reserve-stock.undone'),
    expect.stringContaining('ship-parcel.halted'),
  ]);
});
