import { badRequest } from '../api-error';
import { inlineContent } from '../rules/inline-result';
import { checkWebAppUrl } from '../rules/keyboard';
import { lengthOf } from '../rules/text';
import type { InlineAnswer } from '../types';
import type { Methods } from './method';

function checkResultsButton({ text, start_parameter, web_app }: NonNullable<InlineAnswer['button']>): void {
  if (!text) throw badRequest('failed to parse InlineQueryResultsButton: Can\'t find field "text"');
  if (web_app) checkWebAppUrl(web_app.url, 'inline query results button');
  else if (!/^[\w-]{1,64}$/.test(start_parameter ?? '')) {
    throw badRequest('unallowed characters in start_parameter are used');
  }
}

export const queryMethods: Methods = {
  answerCallbackQuery(world, { callback_query_id, text, show_alert, url }) {
    if (lengthOf(text ?? '') > 200) throw badRequest('MESSAGE_TOO_LONG');
    // Outside games, only a link to the bot itself is allowed.
    if (url && !url.replace(/^https:\/\//, '').startsWith(`t.me/${world.bot.username}?start=`)) {
      throw badRequest('URL_INVALID');
    }
    world.callbackQueries.answer(callback_query_id, { text, show_alert, url });
    return true;
  },

  answerInlineQuery(world, { inline_query_id, results = [], next_offset, cache_time, is_personal, button }) {
    if (results.length > 50) throw badRequest('too many inline query results specified');
    for (const result of results) inlineContent(result, world.files);
    if (new Set(results.map(({ id }) => id)).size < results.length) throw badRequest('RESULT_ID_DUPLICATE');
    if (Buffer.byteLength(next_offset ?? '') > 64) throw badRequest('NEXT_OFFSET_INVALID');
    if (button) checkResultsButton(button);
    world.inlineQueries.answer(inline_query_id, { results, next_offset, cache_time, is_personal, button });
    return true;
  },
};
