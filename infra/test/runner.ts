import { type RunnerTask, type RunnerTestSuite, TestRunner } from 'vitest';
import { leaveOutIfServerless } from './left-out.ts';

export default class Runner extends TestRunner {
  // A file that asked for servers as it was loaded has already failed.
  override async onBeforeRunSuite(suite: RunnerTestSuite) {
    leaveOutIfServerless(suite);
    await super.onBeforeRunSuite(suite);
  }

  override async onAfterRunSuite(suite: RunnerTestSuite) {
    leaveOutIfServerless(suite);
    await super.onAfterRunSuite(suite);
  }

  override onAfterRunTask(test: RunnerTask) {
    leaveOutIfServerless(test);
    super.onAfterRunTask(test);
  }
}
