import { type Locale, type Namespace, resolveLocale, translator, type Translator } from '@anaquel/i18n';
import type { Caller } from '@anaquel/platform';
import type { Admission } from '@anaquel/readers';
import { Context, TelegramError } from 'telegraf';
import { classifyFailure } from '../bot-api';
import { decodeFields } from '../messages/button';
import { parseCommand, type TypedCommand } from '../messages/commands';
import { cut, type Text } from '../messages/text';
import { asMessage, type Keyboard, markupOf, type View } from '../messages/view';

const TOAST_LIMIT = 200;

/** What intake tells the handlers about an update. */
export interface IntakeInfo {
  /** Its sender is over the rate limit, and only gets told so. */
  tooFast?: boolean;
  /** Called when the handler first answers, which it does only after storing the request. */
  onAnswered?: () => void;
}

function isNotModified(error: unknown): boolean {
  return error instanceof TelegramError && error.description.includes('message is not modified');
}

/** One update, with who sent it and the ways to answer. The guard fills in the sender before any handler runs. */
export class BotContext extends Context {
  intake: IntakeInfo = {};
  admission: Admission | null = null;
  t!: Translator<'bot'>;
  /** Set by telegraf, from the handler's trigger. */
  match?: RegExpExecArray;
  /** The command that the message is, if it is one. */
  readonly typedCommand: TypedCommand | null =
    this.message && 'text' in this.message ? parseCommand(this.message.text) : null;
  private isTapAnswered = false;

  /** What the tapped button or the start link carries. Untrusted. */
  get fields(): string[] {
    return decodeFields(this.match?.[1]);
  }

  /** In a group, it has the group's scope. */
  get caller(): Caller | null {
    return this.admission?.caller ?? null;
  }

  /** The caller, in a handler for readers or admins. */
  get reader(): Caller {
    if (!this.caller) throw new Error('This handler is open to strangers, so it has no reader');
    return this.caller;
  }

  /** What the catalogue suits its answers to. A group shares its messages, so they follow nobody's. */
  get preferences(): Caller | undefined {
    return this.inGroup ? undefined : this.reader;
  }

  /** The buttons of the tapped message, unless it is too old for Telegram to say. */
  get tappedButtons(): Keyboard {
    const message = this.callbackQuery?.message;
    return (message && 'reply_markup' in message ? message.reply_markup?.inline_keyboard : undefined) ?? [];
  }

  get group(): Admission['group'] {
    return this.admission?.group ?? null;
  }

  get refusal(): Admission['refusal'] {
    return this.admission?.refusal;
  }

  get locale(): Locale {
    return this.admission?.locale ?? resolveLocale(this.from?.language_code);
  }

  get inGroup(): boolean {
    return this.chat?.type === 'group' || this.chat?.type === 'supergroup';
  }

  get namesAnotherBot(): boolean {
    const addressee = this.typedCommand?.addressee;
    return addressee !== undefined && addressee.toLowerCase() !== this.me.toLowerCase();
  }

  get argument(): string {
    return this.typedCommand?.argument ?? '';
  }

  /** The chat and the forum topic that answers go to. */
  get address(): { chatId: number; threadId?: number } {
    const message = this.message ?? this.callbackQuery?.message;
    const inTopic = message && 'is_topic_message' in message && message.is_topic_message;
    return {
      chatId: this.chat?.id ?? this.from?.id ?? 0,
      threadId: inTopic ? message.message_thread_id : undefined,
    };
  }

  translator<Name extends Namespace>(name: Name): Promise<Translator<Name>> {
    return translator(this.locale, name);
  }

  async say(content: View | Text): Promise<void> {
    this.intake.onAnswered?.();
    const { chatId, threadId } = this.address;
    await this.telegram.callApi('sendMessage', {
      chat_id: chatId,
      message_thread_id: threadId,
      ...asMessage(content),
    });
  }

  /** Replaces the tapped message, or sends a new one if that is a photo, gone or too old to change. */
  async edit(content: View | Text): Promise<void> {
    const message = this.callbackQuery?.message;
    if (!message || 'photo' in message) return this.say(content);
    this.intake.onAnswered?.();
    try {
      const target = { chat_id: message.chat.id, message_id: message.message_id };
      await this.telegram.callApi('editMessageText', { ...target, ...asMessage(content) });
    } catch (error) {
      if (isNotModified(error)) return;
      if (classifyFailure(error).kind !== 'rejected') throw error;
      await this.say(content);
    }
  }

  /** Replaces the tapped message's buttons, if Telegram still allows it. */
  async editButtons(buttons: Keyboard): Promise<void> {
    await this.editMessageReplyMarkup(markupOf(buttons)).catch((error: unknown) => {
      if (classifyFailure(error).kind !== 'rejected') throw error;
    });
  }

  /** Answers a tap, once. An `alert` stays until it is dismissed; a `url` must be a start link of this bot. */
  async toast(text?: string, { alert, url }: { alert?: boolean; url?: string } = {}): Promise<void> {
    if (!this.callbackQuery || this.isTapAnswered) return;
    this.isTapAnswered = true;
    this.intake.onAnswered?.();
    // The answer only stops a spinner, and Telegram refuses it when the tap has waited for a restart.
    await this.answerCbQuery(text && cut(text, TOAST_LIMIT), { show_alert: alert, url }).catch(
      () => undefined,
    );
  }

  /** A brief refusal or apology, in the form that suits the update: an alert for a tap, otherwise a message. */
  async tell(text: string): Promise<void> {
    await (this.callbackQuery && !this.isTapAnswered ? this.toast(text, { alert: true }) : this.say(text));
  }
}
