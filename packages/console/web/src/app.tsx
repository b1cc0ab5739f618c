import { type ReactNode, useEffect } from 'react';
import { ReadOnly } from './access.ts';
import { type Overview, useFailure, useLive } from './api.ts';
import { Doubts, doubtsOf } from './doubts.ts';
import { onKey } from './keyboard.ts';
import { DeadLettersPage } from './pages/dead-letters.tsx';
import { OverviewPage } from './pages/overview.tsx';
import { RepairsPage } from './pages/repairs.tsx';
import { SagaPage } from './pages/saga.tsx';
import { SagasPage } from './pages/sagas.tsx';
import { Empty, Loaded } from './parts/basics.tsx';
import { Boundary } from './parts/boundary.tsx';
import { Header } from './parts/header.tsx';
import { RepairProvider } from './parts/repair-dialog.tsx';
import { Retention } from './parts/retention.tsx';
import { TokenForm } from './parts/token-form.tsx';
import { useKeptPlace } from './place.ts';
import { linkTo, type Route, useRoute } from './route.ts';

export function App(): ReactNode {
  const route = useRoute();
  const overview = useLive<Overview>('overview');
  const doubts = doubtsOf(overview.data, useFailure());
  const stuck = overview.data?.stuckSagas;
  const alarm = [stuck && `${stuck} stuck`, doubts[0]?.label.toLowerCase()].filter(Boolean).join(', ');
  useKeptPlace(route.address);
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  useEffect(() => {
    document.title = alarm ? `(${alarm}) Quadrille` : 'Quadrille';
  }, [alarm]);

  if (overview.failure?.status === 401) return <TokenForm />;
  return (
    <Doubts.Provider value={doubts}>
      <RepairProvider>
        <Header page={route.page} overview={overview} />
        <main>
          {overview.data &&
            doubts.map(({ tone, title, detail }, index) => (
              <p key={index} className={`banner ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
                <strong>{title}</strong> {detail}
              </p>
            ))}
          <Loaded answer={overview}>
            {(data) => (
              <ReadOnly value={data.readOnly === true}>
                <Boundary address={route.address}>
                  <CurrentPage route={route} overview={data} />
                </Boundary>
                {['', 'sagas'].includes(route.page) && <Retention overview={data} />}
              </ReadOnly>
            )}
          </Loaded>
        </main>
      </RepairProvider>
    </Doubts.Provider>
  );
}

function CurrentPage({ route: { page, query }, overview }: { route: Route; overview: Overview }): ReactNode {
  if (page === '') return <OverviewPage overview={overview} />;
  if (page === 'sagas') return <SagasPage query={query} />;
  if (page === 'saga' && query.id) return <SagaPage id={query.id} flow={query.flow} branch={query.branch} />;
  if (page === 'dead-letters') return <DeadLettersPage query={query} />;
  if (page === 'repairs') return <RepairsPage query={query} />;
  return (
    <Empty title="There is no such page">
      <a href={linkTo('')}>Go to the overview</a>
    </Empty>
  );
}
