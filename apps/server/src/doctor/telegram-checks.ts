import type { DataFolder, Settings } from '@anaquel/platform';
import { type AllowedGroup, allowedGroups } from '@anaquel/readers';
import { BotApi, classifyFailure, diagnose } from '@anaquel/telegram';
import { failure, type Finding, ok, warning } from './finding';

/** Telegram goes on reporting an error long after it has passed. */
const RECENT_SECONDS = 3600;

async function checkWebhook(api: BotApi, settings: Settings): Promise<Finding> {
  const info = await api.call('getWebhookInfo', {});
  const {
    url,
    pending_update_count: pending,
    last_error_date: errorDate = 0,
    last_error_message: error,
  } = info;
  const wanted = settings.TELEGRAM_UPDATES === 'webhook' ? `${settings.PUBLIC_URL}/webhook` : '';
  if ((url ?? '') !== wanted) {
    const found = url
      ? `Updates go to a webhook at ${new URL(url).host}, which these settings do not ask for`
      : 'No webhook is registered';
    return failure(found, 'Start or restart Anaquel, and stop any other program that uses this token.');
  }
  if (!wanted) return ok(`Updates come by polling; ${pending} waiting`);
  if (Date.now() / 1000 - errorDate > RECENT_SECONDS)
    return ok(`The webhook is registered; ${pending} waiting`);
  const text = `The webhook last failed at ${new Date(errorDate * 1000).toISOString()} (${error}); ${pending} waiting`;
  const fix = 'Check that Anaquel runs and that PUBLIC_URL reaches it, or set TELEGRAM_UPDATES=polling.';
  return pending > 0 ? failure(text, fix) : warning(text, fix);
}

async function checkGroup(api: BotApi, botId: number, group: AllowedGroup): Promise<Finding> {
  const name = JSON.stringify(group.title);
  const addAgain = 'Add the bot to the group again, or remove the group with /groups.';
  try {
    const bot = await api.call('getChatMember', { chat_id: group.id, user_id: botId });
    if (bot.status === 'left' || bot.status === 'kicked')
      return failure(`The bot is not in ${name}`, addAgain);
    if (bot.status === 'restricted' && !(bot.can_send_messages && bot.can_send_documents)) {
      return failure(
        `The bot may not send messages and files in ${name}`,
        "Allow both in the group's permissions.",
      );
    }
    if (group.membersAreReaders && bot.status !== 'administrator') {
      return failure(
        `The bot cannot see who is in ${name}`,
        'Make it an admin of the group; it needs no special rights.',
      );
    }
    return ok(`The bot has the rights it needs in ${name}`);
  } catch (error) {
    return failure(`The bot cannot look into ${name} (${classifyFailure(error).detail})`, addAgain);
  }
}

export async function* checkTelegram(
  folder: DataFolder,
  settings: Settings,
): AsyncGenerator<Finding, void, void> {
  if (!settings.TELEGRAM_BOT_TOKEN) {
    return yield warning('There is no bot', 'Make one with @BotFather and set TELEGRAM_BOT_TOKEN.');
  }
  const api = new BotApi(settings);
  let botId: number;
  try {
    const me = await api.call('getMe', {});
    botId = me.id;
    yield ok(`The token is that of @${me.username}`);
    yield me.supports_inline_queries
      ? ok('Inline mode is on')
      : warning(
          'Inline mode is off',
          'Send /setinline to @BotFather, so that readers can search from any chat.',
        );
    yield await checkWebhook(api, settings);
  } catch (error) {
    return yield failure(diagnose(error, settings));
  }
  for (const group of allowedGroups(folder)) yield await checkGroup(api, botId, group);
}
