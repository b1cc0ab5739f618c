import { command, participant, type SagaCalls, type Step } from '../../src/index.ts';
import { counted, jobFlow, migrations, Refused, Script, Started, Undone, Worked, write } from './fixture.ts';

export const Nudged = counted('job.nudged');
export const vetting = command('vet', { asks: counted('vet.asked'), succeeds: counted('vet.done') });

/** A step that waits unless its `n` is zero, and one that serves a command. Scenes are named `<saga> <what>`. */
export function patientOf({ isOld = false } = {}) {
  const patient = participant('patient', { migrations, publishes: [Nudged] });
  const scenes = new Script<SagaCalls & { nth?: number }>();
  const approval: Step<{ n: number }, { n: number }, { n: number }, string> = patient.step(
    jobFlow,
    'approve',
    {
      on: Started,
      succeeds: Worked,
      refuses: Refused,
      retry: ['50ms'],
      run: ({ data, succeed, wait }) => (data.n === 0 ? succeed(data, { keep: 'own' }) : wait()),
      timeout: { after: '48h', run: ({ data, refuse }) => refuse(data) },
      remind: isOld
        ? undefined
        : {
            after: ['12h', '24h', '36h'],
            async run({ tx, sagaId, data, nth, publish, ...calls }) {
              await write(tx, sagaId, `reminder ${nth} of ${data.n}`);
              publish(Nudged, { n: nth });
              await scenes.play(`${sagaId} remind`, { ...calls, nth });
            },
          },
      early: isOld
        ? undefined
        : {
            keepFor: '3d',
            unused: ({ tx, sagaId, verdict, cause }) =>
              write(tx, sagaId, `${cause}: ${verdict.outcome} ${verdict.data.n}`),
          },
      async record({ tx, sagaId, data, done, kept, ...calls }) {
        await write(tx, sagaId, `record ${data.n} ${done.n} ${kept}`);
        await scenes.play(`${sagaId} record`, calls);
      },
      abandon: ({ tx, sagaId }) => write(tx, sagaId, 'abandon'),
      undo: { emits: Undone, run: ({ done }) => done },
    },
  );
  const vet = patient.serve(jobFlow, 'vet', {
    command: vetting,
    run: ({ wait }) => wait(),
    remind: { after: '12h', run: ({ tx, sagaId, ask }) => write(tx, sagaId, `reminder of ${ask}`) },
    early: { keepFor: '3d', unused: ({ tx, sagaId, ask, cause }) => write(tx, sagaId, `${cause}: ${ask}`) },
    undo: 'nothing',
  });
  return { patient, approval, vet, scenes };
}
