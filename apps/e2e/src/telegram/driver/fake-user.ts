import { forbidden } from '../api-error';
import { inlineContent } from '../rules/inline-result';
import { Chat } from '../state/chat';
import type { World } from '../state/world';
import type { InlineAnswer, InlineResult, ShownMessage, UserProfile } from '../types';
import { type InitDataOptions, signInitData } from './init-data';
import { announceMember } from './membership';
import { Presence } from './presence';

export type UserOptions = Partial<UserProfile> & {
  /** False for someone who has never opened the bot, so that it cannot write to them. */
  started?: boolean;
};

/** A person, in their private chat with the bot. */
export class FakeUser extends Presence {
  private lastQuery = '';

  constructor(world: World, { started = true, ...given }: UserOptions) {
    // Past 32 bits, as real ids are.
    const id = given.id ?? 5_000_000_000 + world.nextId();
    const profile = { is_bot: false, first_name: 'Reader', language_code: 'en', ...given, id };
    const { first_name, username } = profile;
    super(world, profile, new Chat(world, { id, type: 'private', first_name, username }));
    if (!started) this.chat.refusal = forbidden("bot can't initiate conversation with a user");
  }

  get id(): number {
    return this.profile.id;
  }

  in(group: Chat, topic?: number): Presence {
    return new Presence(this.world, this.profile, group, topic);
  }

  initData(options?: InitDataOptions): string {
    const user = {
      ...this.profile,
      is_bot: undefined,
      allows_write_to_pm: this.chat.refusal ? undefined : true,
    };
    return signInitData(this.world.token, user, options);
  }

  /** Types `@bot query`. An answer that is not personal is served from the cache to everybody. */
  async inline(query: string, { offset = '', chatType = 'sender' } = {}): Promise<InlineAnswer> {
    const { inlineCache, inlineQueries, updates } = this.world;
    this.lastQuery = query;
    const sharedKey = JSON.stringify([query, offset]);
    const ownKey = this.id + sharedKey;
    const cached = inlineCache.get(ownKey) ?? inlineCache.get(sharedKey);
    if (cached && cached.expiry > Date.now()) return cached.answer;

    const id = String(this.world.nextId());
    updates.push({ inline_query: { id, from: this.profile, query, offset, chat_type: chatType } });
    const answer = await this.world.until(
      () => inlineQueries.answerTo(id),
      `the inline answer to "${query}"`,
    );
    const expiry = Date.now() + Math.min(answer.cache_time ?? 300, 86_400) * 1000;
    inlineCache.set(answer.is_personal ? ownKey : sharedKey, { answer, expiry });
    return answer;
  }

  /** Sends an inline result to some chat. The bot can edit the message only if it has a keyboard. */
  choose(result: InlineResult): ShownMessage {
    const message: ShownMessage = { id: 0, ...inlineContent(result, this.world.files) };
    if (message.buttons.length > 0) {
      message.inlineId = `inline-${this.world.nextId()}`;
      this.world.inlineMessages.set(message.inlineId, message);
    }
    this.world.updates.push({
      chosen_inline_result: {
        result_id: result.id,
        from: this.profile,
        query: this.lastQuery,
        inline_message_id: message.inlineId,
      },
    });
    return message;
  }

  block(): void {
    this.chat.refusal = forbidden('bot was blocked by the user');
    announceMember(this.world, this.chat, this.profile, { user: this.world.bot, status: 'kicked' });
  }

  unblock(): void {
    this.chat.refusal = null;
    announceMember(this.world, this.chat, this.profile, { user: this.world.bot, status: 'member' });
  }

  deactivate(): void {
    this.chat.refusal = forbidden('user is deactivated');
  }
}
