import type { Chat, ChatMember } from '../state/chat';
import type { World } from '../state/world';
import type { UserProfile } from '../types';

/** Changes a member's status. The bot hears of its own changes, and of others' only as an admin. */
export function announceMember(world: World, chat: Chat, by: UserProfile, member: ChatMember): void {
  const { user } = member;
  const before = chat.members.get(user.id) ?? { user, status: chat.isPrivate ? 'member' : 'left' };
  chat.members.set(user.id, member);
  const isBot = user.id === world.bot.id;
  if (!isBot && chat.members.get(world.bot.id)?.status !== 'administrator') return;
  world.updates.push({
    [isBot ? 'my_chat_member' : 'chat_member']: {
      chat: chat.profile,
      from: by,
      date: Math.floor(Date.now() / 1000),
      old_chat_member: before,
      new_chat_member: member,
    },
  });
}
