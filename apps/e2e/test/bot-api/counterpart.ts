import { FakeTelegram } from '../../src';

/** A Bot API server, and the person who chats with its bot. */
export interface Counterpart {
  root: string;
  token: string;
  person: {
    say(text: string, to: string): void;
    tap(label: string): void;
    /** Taps the button that starts this inline query. */
    search(query: string, label: string): void;
  };
  close(): Promise<void>;
}

async function fake(): Promise<Counterpart> {
  const telegram = await FakeTelegram.start({ floodLimits: true });
  const user = telegram.user();
  return {
    root: telegram.url,
    token: telegram.token,
    person: {
      say: (text) => void user.say(text),
      tap: (label) => void user.tap(label),
      search: (query) => void user.inline(query),
    },
    close: () => telegram.close(),
  };
}

function real(): Counterpart {
  const { SPARE_BOT_TOKEN: token, TELEGRAM_API_ROOT: root = 'https://api.telegram.org' } = process.env;
  if (!token) throw new Error('Set SPARE_BOT_TOKEN to the token of a bot that nobody uses.');
  const ask = (what: string) => void process.stderr.write(`\n>>> In Telegram, ${what}\n`);
  return {
    root: root.replace(/\/$/, ''),
    token,
    person: {
      say: (text, to) => ask(`open @${to} and send it: ${text}`),
      tap: (label) => ask(`tap "${label}"`),
      search: (_, label) => ask(`tap "${label}", and wait for a result to show`),
    },
    close: () => Promise.resolve(),
  };
}

/** Only `npm run test:telegram` sets this mode, so no variable can send `npm test` to Telegram. */
export async function openCounterpart(): Promise<Counterpart> {
  return process.env['MODE'] === 'telegram' ? real() : fake();
}
