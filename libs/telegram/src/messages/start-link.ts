import type { Context } from 'telegraf';

/** A kind of `t.me/<bot>?start=` link. Telegram allows 64 of `A-Za-z0-9_-` in all. */
export class StartLink {
  readonly pattern: RegExp;

  constructor(private readonly name: string) {
    this.pattern = new RegExp(`^/start(?:@\\w+)?\\s+${name}_(\\S*)\\s*$`);
  }

  /** For `@Hears`. The handler finds the link's value in `ctx.fields[0]`. */
  readonly trigger = (text: string, { chat }: Pick<Context, 'chat'>): RegExpExecArray | null =>
    chat?.type === 'private' ? this.pattern.exec(text) : null;

  url(botUsername: string, value: string): string {
    return `https://t.me/${botUsername}?start=${this.name}_${value}`;
  }
}
