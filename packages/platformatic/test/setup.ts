import { underTest } from '../../core/test/kafka/harness.ts';
import { platformatic } from '../src/index.ts';

underTest.transport = platformatic;
