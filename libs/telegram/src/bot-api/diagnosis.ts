import { TelegramError } from 'telegraf';
import { classifyFailure, isLoggedOut } from './classify-failure';
import { proxyOf, type ProxySettings } from './proxy';

export function isConflict(error: unknown): boolean {
  return error instanceof TelegramError && error.code === 409;
}

/** Why the bot cannot connect, and what the owner can do about it. */
export function diagnose(error: unknown, settings: ProxySettings): string {
  const { kind, detail } = classifyFailure(error);
  const { host } = new URL(settings.TELEGRAM_API_ROOT);
  if (isLoggedOut(error)) {
    return `The bot was logged out of ${host} (${detail}), as is done to move it to another Bot API server. Put that server's address in TELEGRAM_API_ROOT, or wait: this one takes the bot back after 10 minutes.`;
  }
  if (/api-id|api-hash/i.test(detail)) {
    return `Telegram does not accept the Bot API server at ${host} (${detail}). Copy its TELEGRAM_API_ID and TELEGRAM_API_HASH again from my.telegram.org, and restart it.`;
  }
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
  const proxySetting = settings.TELEGRAM_PROXY ? 'TELEGRAM_PROXY' : 'HTTPS_PROXY';
  return proxyOf(settings)
    ? `Cannot reach Telegram at ${host} through the proxy (${detail}). Check the address and the password in ${proxySetting}. The bot keeps trying.`
    : `Cannot reach Telegram at ${host} (${detail}). Check this machine's network and TELEGRAM_API_ROOT; where Telegram is blocked, set TELEGRAM_PROXY. The bot keeps trying.`;
}
