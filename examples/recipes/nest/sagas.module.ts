import { type DynamicModule, Inject, Module, type OnApplicationShutdown } from '@nestjs/common';
import type { Cluster, RunningParticipant, StartOptions } from '@quadrille/core';
import { billing, type Mailer } from '../src/billing.ts';

export type Settings = Cluster & Pick<StartOptions, 'database' | 'consumerGroup' | 'logger'>;

export const SAGAS = Symbol('sagas');
export const MAILER = Symbol('mailer');

@Module({})
export class SagasModule implements OnApplicationShutdown {
  constructor(@Inject(SAGAS) private readonly sagas: RunningParticipant) {}

  static register(settings: Settings, imports: DynamicModule['imports']): DynamicModule {
    const start = (mailer: Mailer): Promise<RunningParticipant> =>
      billing.start({ ...settings, deps: { mailer }, groupCommit: true });
    const providers = [{ provide: SAGAS, inject: [MAILER], useFactory: start }];
    return { module: SagasModule, imports, providers, exports: [SAGAS] };
  }

  onApplicationShutdown(): Promise<void> {
    return this.sagas.stop();
  }
}
