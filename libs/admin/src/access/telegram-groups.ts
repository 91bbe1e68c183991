import { GroupDirectory, type MemberStatus } from '@anaquel/readers';
import { BotApi, BotModule, classifyFailure } from '@anaquel/telegram';
import { Global, Injectable, Module } from '@nestjs/common';
import type { ChatMember } from 'telegraf/types';

/** A request is waiting for the answer. */
const deadline = (): { signal: AbortSignal } => ({ signal: AbortSignal.timeout(3000) });

export function statusOf(member: ChatMember): 'admin' | 'member' | 'absent' {
  if (member.status === 'creator' || member.status === 'administrator') return 'admin';
  const isIn =
    member.status === 'restricted' ? member.is_member : !['left', 'kicked'].includes(member.status);
  return isIn ? 'member' : 'absent';
}

@Injectable()
class TelegramGroups implements GroupDirectory {
  constructor(private readonly api: BotApi) {}

  async statusOf(groupId: number, userId: number): Promise<MemberStatus> {
    try {
      return statusOf(
        await this.api.call('getChatMember', { chat_id: groupId, user_id: userId }, deadline()),
      );
    } catch (error) {
      const failure = classifyFailure(error);
      if (failure.kind === 'migrated') return { migratedTo: failure.chatId };
      if (failure.kind === 'chat-closed' || failure.detail.includes('list is inaccessible'))
        return 'shut-out';
      return failure.kind === 'rejected' ? 'absent' : 'unknown';
    }
  }

  async titleOf(groupId: number): Promise<string | null> {
    const chat = await this.api.call('getChat', { chat_id: groupId }, deadline()).catch(() => null);
    return chat && 'title' in chat ? chat.title : null;
  }
}

/** Plugs the Bot API into the readers module's port. */
@Global()
@Module({
  imports: [BotModule],
  providers: [{ provide: GroupDirectory, useClass: TelegramGroups }],
  exports: [GroupDirectory],
})
export class TelegramGroupsModule {}
