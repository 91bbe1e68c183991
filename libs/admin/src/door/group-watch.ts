import { BotIdentity } from '@anaquel/platform';
import { type Group, Groups, LibraryCards, servesAsCard } from '@anaquel/readers';
import { BotApi, classifyFailure } from '@anaquel/telegram';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { ChatMember } from 'telegraf/types';
import { DoorNotices } from './door-notices';

/** A request is waiting for the answer. */
const PATIENCE_MS = 3000;

export function isPresent(member: ChatMember): boolean {
  return member.status === 'restricted' ? member.is_member : !['left', 'kicked'].includes(member.status);
}

/** Finds out from Telegram who is in a group, and whether the bot can still tell. */
@Injectable()
export class GroupWatch implements OnModuleInit {
  constructor(
    private readonly groups: Groups,
    private readonly cards: LibraryCards,
    private readonly api: BotApi,
    private readonly bot: BotIdentity,
    private readonly notices: DoorNotices,
  ) {}

  onModuleInit(): void {
    this.cards.verifyWith(async (groupId, userId) => {
      const member = await this.lookUp(groupId, userId);
      return member && isPresent(member);
    });
  }

  /** Reads a known group's title and the bot's rights afresh. What Telegram does not tell stays as it was. */
  async refresh(groupId: number): Promise<void> {
    if (this.bot.id === null) return;
    const [self, chat] = await Promise.all([
      this.lookUp(groupId, this.bot.id),
      this.api.callOnce('getChat', { chat_id: groupId }, this.deadline()).catch(() => null),
    ]);
    if (!this.groups.get(groupId)) return;
    if (chat && 'title' in chat) this.groups.write(groupId, { title: chat.title });
    if (self !== null) this.noteRights(groupId, self && self.status === 'administrator');
  }

  noteRights(groupId: number, botIsAdmin: boolean): void {
    const before: Group | undefined = this.groups.get(groupId);
    if (!before || before.botIsAdmin === botIsAdmin) return;
    this.groups.write(groupId, { botIsAdmin });
    this.cards.withdrawAll(groupId);
    if (servesAsCard(before))
      this.notices.tellAdmins(({ t }) => t('group.lostRights', { title: before.title }));
  }

  /** False for someone unknown to the group; null when Telegram cannot say. */
  private async lookUp(groupId: number, userId: number): Promise<ChatMember | false | null> {
    if (this.bot.id === null) return null;
    try {
      return await this.api.callOnce('getChatMember', { chat_id: groupId, user_id: userId }, this.deadline());
    } catch (error) {
      const failure = classifyFailure(error);
      if (failure.kind === 'migrated') {
        this.groups.migrate(groupId, failure.chatId);
        return null;
      }
      const isShutOut = failure.kind === 'chat-closed' || failure.detail.includes('list is inaccessible');
      if (isShutOut) this.noteRights(groupId, false);
      return isShutOut || failure.kind === 'rejected' ? false : null;
    }
  }

  private deadline(): { stop: AbortSignal } {
    return { stop: AbortSignal.timeout(PATIENCE_MS) };
  }
}
