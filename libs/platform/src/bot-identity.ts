import type { Settings } from './settings/settings';

/** Who the bot is, as far as is known. */
export class BotIdentity {
  /** From the token, so known without Telegram; null when there is no bot. */
  readonly id: number | null;
  /** Null until Telegram has answered once. */
  username: string | null = null;
  /** Resolves with the username. Stays pending while Telegram cannot be reached, or there is no bot. */
  readonly connected: Promise<string>;
  private announce!: (username: string) => void;

  constructor(settings: Pick<Settings, 'TELEGRAM_BOT_TOKEN'>) {
    this.id = settings.TELEGRAM_BOT_TOKEN ? parseInt(settings.TELEGRAM_BOT_TOKEN, 10) : null;
    this.connected = new Promise((resolve) => (this.announce = resolve));
  }

  markConnected(username: string): void {
    this.username = username;
    this.announce(username);
  }
}
