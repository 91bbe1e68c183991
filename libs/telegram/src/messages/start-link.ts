/** A kind of `t.me/<bot>?start=` link. Telegram allows 64 of `A-Za-z0-9_-` in all. */
export class StartLink {
  private readonly prefix: string;

  constructor(name: string) {
    this.prefix = `${name}_`;
  }

  payload(value: string): string {
    return this.prefix + value;
  }

  url(botUsername: string, value: string): string {
    return `https://t.me/${botUsername}?start=${this.payload(value)}`;
  }

  /** The value in what follows `/start`, or null if it is not this link's. */
  read(payload: string): string | null {
    return payload.startsWith(this.prefix) ? payload.slice(this.prefix.length) : null;
  }
}
