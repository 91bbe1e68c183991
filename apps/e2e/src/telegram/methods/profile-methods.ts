import { badRequest } from '../api-error';
import { checkWebAppUrl } from '../rules/keyboard';
import { lengthOf } from '../rules/text';
import type { World } from '../state/world';
import type { Params } from '../types';
import type { Methods } from './method';

const WIDE_SCOPES = ['default', 'all_private_chats', 'all_group_chats', 'all_chat_administrators'];
const CHAT_SCOPES = ['chat', 'chat_administrators', 'chat_member'];

function languageOf({ language_code = '' }: Params): string {
  if (!/^([a-z]{2})?$/.test(language_code)) throw badRequest('invalid language code specified');
  return language_code;
}

function menuKey(world: World, params: Params): string {
  const { type, chat_id, user_id } = params.scope ?? { type: 'default' };
  if (CHAT_SCOPES.includes(type)) {
    const chat = world.knownChat(chat_id && Number(chat_id));
    if (chat.isPrivate && type !== 'chat') throw badRequest("can't use specified scope in private chats");
  } else if (!WIDE_SCOPES.includes(type)) {
    throw badRequest("can't parse BotCommandScope: Unsupported type specified");
  }
  return `${[type, chat_id, user_id].filter(Boolean).join(':')}/${languageOf(params)}`;
}

export const profileMethods: Methods = {
  getMe(world) {
    return {
      ...world.bot,
      can_join_groups: true,
      can_read_all_group_messages: false,
      supports_inline_queries: world.inlineMode,
    };
  },

  setMyCommands(world, params) {
    const { commands = [] } = params;
    if (commands.length > 100) throw badRequest('BOT_COMMANDS_TOO_MUCH');
    for (const { command, description = '' } of commands) {
      if (!/^[a-z\d_]{1,32}$/.test(command)) throw badRequest('BOT_COMMAND_INVALID');
      if (!description.trim()) throw badRequest('command description must be non-empty');
      if (lengthOf(description) > 256) throw badRequest('command description length must not exceed 256');
    }
    world.commands.set(menuKey(world, params), commands);
    return true;
  },

  getMyCommands(world, params) {
    return world.commands.get(menuKey(world, params)) ?? [];
  },

  deleteMyCommands(world, params) {
    world.commands.delete(menuKey(world, params));
    return true;
  },

  setChatMenuButton(world, { chat_id, menu_button = { type: 'default' } }) {
    if (chat_id !== undefined && !world.knownChat(chat_id).isPrivate)
      throw badRequest('invalid chat_id specified');
    if (menu_button.type === 'web_app') {
      if (!menu_button.text) throw badRequest('menu button text must be non-empty');
      checkWebAppUrl(menu_button.web_app?.url, 'menu button');
    } else if (!['default', 'commands'].includes(menu_button.type)) {
      throw badRequest("can't parse menu button: MenuButton has unsupported type");
    }
    world.menuButtons.set(chat_id ?? 'default', menu_button);
    return true;
  },

  getChatMenuButton(world, { chat_id }) {
    return world.menuButtons.get(chat_id ?? 'default') ?? { type: 'commands' };
  },
};
