import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from './settings/settings';

/** Where this server can be reached. */
export class ServerAddress {
  /** Resolves once the port is open. Work that start-up need not wait for begins here. */
  readonly listening: Promise<void>;
  /** Once a stop has begun, when every module must be done, as `performance.now()`. */
  stopBy: number | null = null;
  private announce!: () => void;
  private port: number;

  constructor(private readonly settings: Settings) {
    this.port = settings.PORT;
    this.listening = new Promise((resolve) => (this.announce = resolve));
  }

  /** From this machine. */
  get local(): string {
    const { HOST } = this.settings;
    const host = { '0.0.0.0': '127.0.0.1', '::': '::1' }[HOST] ?? HOST;
    return `http://${host.includes(':') ? `[${host}]` : host}:${this.port}`;
  }

  /** For links that people open. */
  get forLinks(): string {
    return this.settings.PUBLIC_URL ?? this.local;
  }

  markStopping(): void {
    this.stopBy = performance.now() + this.settings.SHUTDOWN_SECONDS * 1000;
  }

  /** Waits for work to end, but not past the stop's deadline. */
  async untilStopBy(work: Promise<unknown> | undefined): Promise<void> {
    const timeLeft = Math.max(0, (this.stopBy ?? 0) - performance.now());
    await Promise.race([work, sleep(timeLeft, undefined, { ref: false })]);
  }

  markListening(port: number): void {
    this.port = port;
    this.announce();
  }
}
