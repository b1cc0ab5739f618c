import { transportConformance } from '../transport-conformance.ts';
import { kafkaHarness } from './harness.ts';

transportConformance(() => kafkaHarness());
