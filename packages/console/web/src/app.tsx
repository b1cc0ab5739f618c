import { type ReactNode, useEffect } from 'react';
import { ReadOnly } from './access.ts';
import { type Answer, type Overview, useLive } from './api.ts';
import { count } from './format.ts';
import { onKey } from './keyboard.ts';
import { DeadLettersPage } from './pages/dead-letters.tsx';
import { OverviewPage } from './pages/overview.tsx';
import { RepairsPage } from './pages/repairs.tsx';
import { SagaPage } from './pages/saga.tsx';
import { SagasPage } from './pages/sagas.tsx';
import { Empty, Loaded } from './parts/basics.tsx';
import { Header } from './parts/header.tsx';
import { RepairProvider } from './parts/repair-dialog.tsx';
import { TokenForm } from './parts/token-form.tsx';
import { linkTo, type Route, useRoute } from './route.ts';

/** Being this far behind is normal under load. */
const NOTICEABLY_BEHIND = 2000;

export function App(): ReactNode {
  const route = useRoute();
  const overview = useLive<Overview>('overview');
  const stuck = overview.data?.stuckSagas;
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  useEffect(() => {
    document.title = stuck ? `(${stuck} stuck) Quadrille` : 'Quadrille';
  }, [stuck]);

  if (overview.failure?.status === 401) return <TokenForm />;
  return (
    <RepairProvider>
      <Header page={route.page} overview={overview} />
      <main>
        <Warnings overview={overview} />
        <TooOld overview={overview} />
        <Loaded answer={overview}>
          {(data) => (
            <ReadOnly value={data.readOnly === true}>
              <CurrentPage route={route} overview={data} />
            </ReadOnly>
          )}
        </Loaded>
      </main>
    </RepairProvider>
  );
}

function CurrentPage({ route: { page, query }, overview }: { route: Route; overview: Overview }): ReactNode {
  if (page === '') return <OverviewPage overview={overview} />;
  if (page === 'sagas') return <SagasPage query={query} overview={overview} />;
  if (page === 'saga' && query.id) return <SagaPage id={query.id} branch={query.branch} />;
  if (page === 'dead-letters') return <DeadLettersPage query={query} overview={overview} />;
  if (page === 'repairs') return <RepairsPage query={query} />;
  return (
    <Empty title="There is no such page">
      <a href={linkTo('')}>Go to the overview</a>
    </Empty>
  );
}

function TooOld({ overview: { data } }: { overview: Answer<Overview> }): ReactNode {
  const newer = data?.participants.filter(({ unread }) => unread !== undefined) ?? [];
  if (newer.length === 0) return null;
  return (
    <p className="banner warn" role="status">
      <strong>This console is too old to show everything. Upgrade it.</strong>{' '}
      {newer.map(({ name, unread }) => `Of what ${name} declares, it left out ${unread}.`).join(' ')}
    </p>
  );
}

function Warnings({ overview: { data, failure } }: { overview: Answer<Overview> }): ReactNode {
  if (!data) return null;
  const { problems, behind } = data.tracker;
  const trouble = failure ? [failure.message] : problems;
  if (trouble.length > 0) {
    return (
      <p className="banner bad" role="alert">
        <strong>What you see may be out of date.</strong> {trouble.join(' ')}
      </p>
    );
  }
  if (!behind || behind < NOTICEABLY_BEHIND) return null;
  return (
    <p className="banner warn" role="status">
      <strong>Catching up: {count(behind, 'record')} to read.</strong> Until then, sagas that have moved on
      may look stuck.
    </p>
  );
}
