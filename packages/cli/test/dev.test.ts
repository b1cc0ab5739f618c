import { join } from 'node:path';
import { expect, test } from 'vitest';
import { servicesOf } from '../src/dev/programs.ts';
import { loadProject } from '../src/project/project.ts';
import { folderWith } from './quadrille.ts';

function project(config: object) {
  const folder = folderWith({
    'quadrille.config.json': { participants: ['both.mjs'], ...config },
    'both.mjs': `import { participant } from '@quadrille/core';
      export const all = [participant('sales'), participant('venue')];`,
    'main.ts': '',
  });
  return loadProject(join(folder, 'quadrille.config.json'));
}

test('each participant gets its script, and only the name of its configured database', async () => {
  const databases = { sales: 'postgres://user:secret@production.example/box%20office' };
  const given = project({ services: { sales: ' main.ts ' }, databases });
  expect(await servicesOf(given, [])).toMatchObject([
    { command: [join(given.root, 'main.ts')], isBare: false, database: 'box office' },
    { isBare: true, database: 'venue' },
  ]);
  expect(await servicesOf(given, ['venue'])).toMatchObject([{ definition: { name: 'venue' } }]);
});

test.each([
  ['postgres://b@two.example/app', ['sales', 'venue']],
  ['postgres://b@one.example:6000/app', ['sales', 'venue']],
  ['postgres://b@one.example/app', ['app', 'app']],
])('beside a database "app" on one.example, %s gives %j', async (venue, expected) => {
  const services = await servicesOf(
    project({ databases: { sales: 'postgres://a@one.example/app', venue } }),
    [],
  );
  expect(services.map(({ database }) => database)).toEqual(expected);
});

test.each([
  [{}, ['seats'], 'There is no participant "seats". Choose from: sales, venue.'],
  [{ services: { Sales: 'main.ts' } }, [], 'no participant "Sales", which "services"'],
  [{ services: { sales: 'gone.ts' } }, [], 'Correct "services.sales"'],
  [{ participants: [] }, [], 'List the modules'],
])('%j with %j is refused before anything starts', async (config, named, message) => {
  await expect(servicesOf(project(config), named)).rejects.toThrow(message);
});
