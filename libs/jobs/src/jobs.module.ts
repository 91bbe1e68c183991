import { setTimeout as sleep } from 'node:timers/promises';
import { BotIdentity, Settings, Shutdown } from '@anaquel/platform';
import { type BeforeApplicationShutdown, Module, type OnApplicationBootstrap } from '@nestjs/common';
import { Jobs } from './jobs';

/** Loading BullMQ must not come before the first answer. */
const BULLMQ_DELAY_MS = 200;

@Module({ providers: [{ provide: Jobs, useFactory: () => new Jobs() }], exports: [Jobs] })
export class JobsModule implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private starting: Promise<void> | undefined;

  constructor(
    private readonly jobs: Jobs,
    private readonly settings: Settings,
    private readonly bot: BotIdentity,
    private readonly shutdown: Shutdown,
  ) {}

  onApplicationBootstrap(): void {
    const [url, botId] = [this.settings.REDIS_URL, this.bot.id];
    const redis = url && botId !== null ? { url, botId } : null;
    this.starting = sleep(redis ? BULLMQ_DELAY_MS : 0).then(() =>
      this.shutdown.hasBegun ? undefined : this.jobs.start(redis),
    );
  }

  /** By now each feature has waited for its own jobs, in `onModuleDestroy`. */
  async beforeApplicationShutdown(): Promise<void> {
    await this.starting;
    await this.jobs.close();
  }
}
