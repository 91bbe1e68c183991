import { badRequest, forbidden } from '../api-error';
import type { Methods } from './method';

export const chatMethods: Methods = {
  getChat(world, { chat_id }) {
    const chat = world.knownChat(chat_id);
    return (chat.isPrivate ? chat : world.openChat(chat_id)).profile;
  },

  getChatMember(world, { chat_id, user_id = 0 }) {
    const chat = world.openChat(chat_id);
    const member = chat.members.get(user_id);
    // A bot that is no admin can count on seeing only itself and the admins.
    const seesAll = chat.members.get(world.bot.id)?.status === 'administrator';
    const isVisible = user_id === world.bot.id || /^(creator|administrator)$/.test(member?.status ?? '');
    if (!seesAll && !isVisible) throw badRequest('member list is inaccessible');
    if (member) return member;
    const user = world.chats.get(user_id)?.profile;
    if (!user) throw badRequest('member not found');
    return { status: 'left', user: { id: user.id, is_bot: false, first_name: user.first_name } };
  },

  getChatAdministrators(world, { chat_id }) {
    const chat = world.openChat(chat_id);
    if (chat.isPrivate) throw badRequest('there are no administrators in the private chat');
    return [...chat.members.values()].filter(({ status }) => /^(creator|administrator)$/.test(status));
  },

  leaveChat(world, { chat_id }) {
    const chat = world.openChat(chat_id);
    if (chat.isPrivate) throw badRequest("chat member status can't be changed in private chats");
    chat.members.set(world.bot.id, { user: world.bot, status: 'left' });
    chat.refusal = forbidden(`bot is not a member of the ${chat.profile.type} chat`);
    return true;
  },
};
