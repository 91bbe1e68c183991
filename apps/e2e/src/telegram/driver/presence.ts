import { createHash } from 'node:crypto';
import { type Chat, fileObject, matches, pollObject } from '../state/chat';
import type { World } from '../state/world';
import type { CallbackAnswer, KeyboardButton, ShownMessage, UserProfile } from '../types';

export interface OutgoingDocument {
  name: string;
  bytes: Buffer;
  caption?: string;
  mimeType?: string;
  /** Claims another size, to pass a limit without the bytes. */
  size?: number;
}

function buttonOn(message: ShownMessage, label: string | RegExp): KeyboardButton | undefined {
  const buttons = message.buttons.flat();
  return buttons.find(({ text }) => text === label) ?? buttons.find(({ text }) => matches(text, label));
}

/** What one person does in one chat, or in one of its topics. */
export class Presence {
  constructor(
    protected readonly world: World,
    readonly profile: UserProfile,
    readonly chat: Chat,
    private readonly threadId?: number,
  ) {}

  /** Sends any kind of message, such as `{ sticker: … }`. Returns its id. */
  send(content: object): number {
    const id = this.chat.nextMessageId();
    this.chat.userMessageIds.add(id);
    if (this.chat.isPrivate) this.chat.refusal = null;
    this.world.updates.push({
      message: { ...this.chat.envelope(id, this.profile, this.threadId), ...content },
    });
    return id;
  }

  say(text: string, extra: object = {}): number {
    const length = /^\/\w+(@\w+)?/.exec(text)?.[0].length;
    return this.send({
      text,
      ...(length && { entities: [{ type: 'bot_command', offset: 0, length }] }),
      ...extra,
    });
  }

  /** Says something and returns the bot's next message. */
  ask(text: string, extra?: object): Promise<ShownMessage> {
    return this.replyTo(this.say(text, extra));
  }

  /** The bot's first message after the one with this id. */
  replyTo(messageId: number): Promise<ShownMessage> {
    return this.world.changes.until(
      () => this.chat.messages.find(({ id }) => id > messageId),
      () => `a reply. ${this.chat.transcript()}`,
    );
  }

  sendDocument(
    { name, bytes, caption, mimeType, size = bytes.length }: OutgoingDocument,
    extra: object = {},
  ): number {
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    const file = this.world.files.add({ kind: 'document', name, size, sha256, bytes, hasThumbnail: false });
    return this.send({
      document: { file_name: name, mime_type: mimeType, ...fileObject(file) },
      caption,
      ...extra,
    });
  }

  /** A second vote replaces the first. The poll is anonymous, so the bot hears only the new counts. */
  vote({ poll }: ShownMessage, label: string | RegExp): void {
    const option = poll?.options.findIndex((text) => matches(text, label)) ?? -1;
    if (!poll || poll.isClosed || option < 0)
      throw new Error(`No open poll has the option ${String(label)}.`);
    poll.votes.set(this.profile.id, option);
    this.world.updates.push({ poll: pollObject(poll) });
  }

  /** Taps the button on the newest message that has it, once there is one, and returns the bot's answer. */
  async tap(label: string | RegExp, on?: ShownMessage): Promise<CallbackAnswer> {
    const message = await this.world.changes.until(
      () => (on ? [on] : this.chat.messages).findLast((shown) => buttonOn(shown, label)),
      () => `the button ${String(label)}. ${this.chat.transcript()}`,
    );
    const data = buttonOn(message, label)?.callback_data;
    if (data === undefined) throw new Error(`The button ${String(label)} does not call the bot.`);
    return this.tapData(data, message);
  }

  /** A client can send any data, whatever the message's buttons hold. */
  tapData(data: string, on?: ShownMessage): Promise<CallbackAnswer> {
    const id = this.press(data, on);
    return this.world.until(
      () => this.world.callbackQueries.answerTo(id),
      `the answer to the tap on ${data}`,
    );
  }

  /** A tap that does not wait for its answer. Returns the query's id. */
  press(data: string, on = this.chat.last): string {
    const id = String(this.world.nextId());
    const origin = on?.inlineId
      ? { inline_message_id: on.inlineId }
      : { message: on ? this.chat.describe(on) : { chat: this.chat.profile, message_id: 1, date: 0 } };
    this.world.updates.push({
      callback_query: { id, from: this.profile, chat_instance: String(this.chat.id), data, ...origin },
    });
    return id;
  }
}
