import { setTimeout as sleep } from 'node:timers/promises';
import { BotIdentity, Secrets, Settings, Shutdown } from '@anaquel/platform';
import {
  type BeforeApplicationShutdown,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { BotApi, classifyFailure, diagnose, isConflict } from '../bot-api';
import { Dispatcher } from '../handling/dispatcher';
import { Intake } from './intake';
import { ALLOWED_UPDATES, Poller } from './poller';

const LONGEST_PAUSE_SECONDS = 30;

interface BotConnectionStatus {
  mode: 'webhook' | 'polling';
  state: 'off' | 'connecting' | 'connected' | 'failing';
  /** The cause and the fix, while failing. */
  problem: string | null;
}

/** Connects to Telegram in the background, keeps trying while it cannot, and disconnects on shutdown. */
@Injectable()
export class BotConnection implements OnApplicationBootstrap, OnModuleDestroy, BeforeApplicationShutdown {
  private readonly logger = new Logger('Telegram');
  private readonly stop = new AbortController();
  private state: BotConnectionStatus['state'] = 'off';
  private problem: string | null = null;
  private isRegistered = false;
  private drained: Promise<void> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly secrets: Secrets,
    private readonly shutdown: Shutdown,
    private readonly identity: BotIdentity,
    private readonly api: BotApi,
    private readonly dispatcher: Dispatcher,
    private readonly intake: Intake,
    private readonly poller: Poller,
  ) {}

  status(): BotConnectionStatus {
    return { mode: this.settings.TELEGRAM_UPDATES, state: this.state, problem: this.problem };
  }

  onApplicationBootstrap(): void {
    if (this.identity.id === null) return;
    this.state = 'connecting';
    void this.stayConnected();
  }

  /** Not awaited here, so that waiting updates and running uploads finish side by side. */
  onModuleDestroy(): void {
    this.stop.abort();
    const finished = this.intake.drain().then(() => this.poller.confirm());
    this.drained = this.shutdown.waitFor(finished.catch(() => undefined));
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.drained;
  }

  private async stayConnected(): Promise<void> {
    const { signal } = this.stop;
    const isPolling = this.settings.TELEGRAM_UPDATES === 'polling';
    let hasConflict = false;
    for (let failures = 0; !signal.aborted;) {
      try {
        if (!this.isRegistered) await this.register(isPolling);
        // A quick poll shows at once that Telegram is back. Only a long one shows that no other program is polling.
        if (isPolling) await this.poller.poll(this.state === 'connected' || hasConflict, signal);
        if (this.state !== 'connected') this.noteConnected();
        failures = 0;
        if (!isPolling) return;
      } catch (error) {
        if (signal.aborted) return;
        this.noteProblem(diagnose(error, this.settings));
        hasConflict = isConflict(error);
        const failure = classifyFailure(error);
        const pause =
          failure.kind === 'flood'
            ? failure.retryAfter
            : Math.min(2 ** failures++ / 2, LONGEST_PAUSE_SECONDS);
        await sleep(pause * 1000, null, { ref: false });
      }
    }
  }

  private async register(isPolling: boolean): Promise<void> {
    const me = await this.api.call('getMe', {});
    this.dispatcher.introduce(me);
    this.identity.markConnected(me.username);
    if (isPolling) await this.api.call('deleteWebhook', {});
    else {
      await this.api.call('setWebhook', {
        url: `${this.settings.PUBLIC_URL}/webhook`,
        secret_token: this.secrets.webhookSecret,
        allowed_updates: ALLOWED_UPDATES,
      });
    }
    this.isRegistered = true;
  }

  private noteConnected(): void {
    this.state = 'connected';
    this.problem = null;
    this.logger.log(
      `Connected to Telegram as @${this.identity.username}, by ${this.settings.TELEGRAM_UPDATES}`,
    );
  }

  private noteProblem(problem: string): void {
    if (problem !== this.problem) this.logger.error(problem);
    this.state = 'failing';
    this.problem = problem;
  }
}
