import type { Settings } from './settings/settings';

/** Where this server can be reached. */
export class ServerAddress {
  /** With PORT=0, the system's choice once the port is open. */
  port: number;

  constructor(private readonly settings: Settings) {
    this.port = settings.PORT;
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
}
