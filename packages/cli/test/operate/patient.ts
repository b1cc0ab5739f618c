import { patientOf } from '../../../core/test/runtime/patient.ts';

export const { patient, approval } = patientOf();
