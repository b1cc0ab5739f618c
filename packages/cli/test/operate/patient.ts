import { patientOf } from '../../../core/test/runtime/patient.ts';

const { patient, approval, scenes } = patientOf();
export { approval, patient };

function fail(): never {
  throw new Error('broken');
}

scenes.on('broken remind', fail);
scenes.on('mended remind', ({ nth }) => nth === 3 || fail());
scenes.on('chased remind', ({ resolve }) =>
  resolve(approval, 'chased', ({ succeed }) => succeed({ n: 2 }, { keep: '' })),
);
