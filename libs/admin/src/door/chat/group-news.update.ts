import { AccessPolicy, Groups, LibraryCards } from '@anaquel/readers';
import type { BotContext } from '@anaquel/telegram';
import { On, Update } from 'nestjs-telegraf';
import { DoorNotices } from '../door-notices';
import { GroupWatch, isPresent } from '../group-watch';
import { Holders } from '../limits/holders';
import { CardViews } from './card-views';

/** What Telegram reports about groups. It is true whoever caused it, so no guard stands before it. */
@Update()
export class GroupNewsUpdate {
  constructor(
    private readonly groups: Groups,
    private readonly cards: LibraryCards,
    private readonly policy: AccessPolicy,
    private readonly watch: GroupWatch,
    private readonly holders: Holders,
    private readonly views: CardViews,
    private readonly notices: DoorNotices,
  ) {}

  @On('chat_member')
  memberChanged({ chatMember }: BotContext): void {
    if (!chatMember) return;
    const member = chatMember.new_chat_member;
    this.cards.membershipChanged(chatMember.chat.id, member.user.id, isPresent(member));
  }

  @On('my_chat_member')
  async botChanged({ myChatMember, inGroup }: BotContext, next: () => Promise<void>): Promise<void> {
    if (!myChatMember || !inGroup || !('title' in myChatMember.chat)) return next();
    const { chat, from, new_chat_member: self } = myChatMember;
    const botIsAdmin = self.status === 'administrator';
    const known = this.groups.get(chat.id);
    if (known) {
      this.watch.noteRights(chat.id, botIsAdmin);
      if (!isPresent(self) && !known.allowed) this.groups.remove(chat.id);
    } else if (isPresent(self) && this.policy.callerFor(from.id)) {
      // Anyone can add a bot to a group, so only a reader's doing so reaches the admins.
      const holder = this.holders.ofGroup(this.groups.write(chat.id, { title: chat.title, botIsAdmin }));
      this.notices.tellAdmins((words) =>
        this.views.card(holder, words, words.t('group.added', { name: from.first_name })),
      );
    }
  }

  @On(['migrate_to_chat_id', 'migrate_from_chat_id', 'new_chat_title'])
  groupChanged({ message: news }: BotContext): void {
    if (!news) return;
    const { id } = news.chat;
    if ('migrate_to_chat_id' in news) this.groups.migrate(id, news.migrate_to_chat_id);
    if ('migrate_from_chat_id' in news) this.groups.migrate(news.migrate_from_chat_id, id);
    if ('new_chat_title' in news && this.groups.get(id))
      this.groups.write(id, { title: news.new_chat_title });
  }
}
