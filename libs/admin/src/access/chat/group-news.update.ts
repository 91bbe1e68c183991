import { AccessPolicy, Groups, Memberships } from '@anaquel/readers';
import { type BotContext, Unguarded } from '@anaquel/telegram';
import { Ctx, Next, On, Update } from 'nestjs-telegraf';
import { statusOf } from '../telegram-groups';
import { keyOf } from './entries';
import { AdminNotices } from './admin-notices';

/** What Telegram reports about groups. It is true whoever caused it, so no guard stands before it. */
@Update()
@Unguarded()
export class GroupNewsUpdate {
  constructor(
    private readonly groups: Groups,
    private readonly memberships: Memberships,
    private readonly policy: AccessPolicy,
    private readonly notices: AdminNotices,
  ) {}

  @On('chat_member')
  memberChanged(@Ctx() { chatMember }: BotContext): void {
    if (!chatMember) return;
    const member = chatMember.new_chat_member;
    this.memberships.memberChanged(chatMember.chat.id, member.user.id, statusOf(member) !== 'absent');
  }

  @On('my_chat_member')
  async botChanged(
    @Ctx() { myChatMember, inGroup }: BotContext,
    @Next() next: () => Promise<void>,
  ): Promise<void> {
    if (!myChatMember || !inGroup || !('title' in myChatMember.chat)) return next();
    const { chat, from, new_chat_member: self } = myChatMember;
    const botIsAdmin = statusOf(self) === 'admin';
    const isPresent = statusOf(self) !== 'absent';
    const known = this.groups.get(chat.id);
    if (known) {
      this.memberships.botRightsChanged(chat.id, botIsAdmin);
      if (!isPresent && !known.allowed) this.memberships.removeGroup(chat.id);
    } else if (isPresent && this.policy.callerFor(from.id)) {
      // Anyone can add a bot to a group, so only a reader's doing so reaches the admins.
      this.groups.write(chat.id, { title: chat.title, botIsAdmin });
      this.notices.showEntry(keyOf('group', chat.id), ({ t }) => t('group.added', { name: from.first_name }));
    }
  }

  @On(['migrate_to_chat_id', 'migrate_from_chat_id', 'new_chat_title'])
  groupChanged(@Ctx() { message: news }: BotContext): void {
    if (!news) return;
    const { id } = news.chat;
    if ('migrate_to_chat_id' in news) this.memberships.migrateGroup(id, news.migrate_to_chat_id);
    if ('migrate_from_chat_id' in news) this.memberships.migrateGroup(news.migrate_from_chat_id, id);
    if ('new_chat_title' in news && this.groups.get(id))
      this.groups.write(id, { title: news.new_chat_title });
  }
}
