import type { Settings } from '@anaquel/platform';
import { TelegramError } from 'telegraf';
import { classifyFailure } from '../bot-api';

export function isConflict(error: unknown): boolean {
  return error instanceof TelegramError && error.code === 409;
}

/** Why the bot cannot connect, and what the owner can do about it. */
export function diagnose(error: unknown, settings: Pick<Settings, 'TELEGRAM_API_ROOT'>): string {
  const { kind, detail } = classifyFailure(error);
  if (kind === 'unauthorized') {
    return `Telegram does not accept the bot's token (${detail}). Copy it again from @BotFather into TELEGRAM_BOT_TOKEN and restart.`;
  }
  if (isConflict(error)) {
    return `Another program is receiving this bot's updates (${detail}). Stop it and restart Anaquel, or give each its own bot.`;
  }
  if (error instanceof TelegramError && error.code === 400) {
    return `Telegram refused the webhook (${detail}). PUBLIC_URL must be a public HTTPS address on port 443, 80, 88 or 8443; or set TELEGRAM_UPDATES=polling.`;
  }
  if (kind === 'flood') return 'Telegram asks the bot to wait. It will connect by itself afterwards.';
  const { host } = new URL(settings.TELEGRAM_API_ROOT);
  return `Cannot reach Telegram at ${host} (${detail}). Check this machine's network and TELEGRAM_API_ROOT. The bot keeps trying.`;
}
