import { setTimeout as sleep } from 'node:timers/promises';
import { LeakyBucket, Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

type Traffic = 'reply' | 'book';

/** Books get the smaller burst of each limit, which keeps room for replies. */
const CHAT_BURST = { reply: 10, book: 4 };
const GROUP_BURST = { reply: 20, book: 15 };
const REPLY_BURST_SECONDS = 10;

/** At most a burst within any `span`. */
class SlidingWindow {
  private times: number[] = [];

  constructor(private readonly span: number) {}

  opensAt(burst: number): number {
    return (this.times.at(-burst) ?? -Infinity) + this.span;
  }

  take(at: number): void {
    this.times = [...this.times.filter((time) => time > at - this.span), at].sort((a, b) => a - b);
  }
}

interface ChatPace {
  second: LeakyBucket;
  /** Groups only. */
  minute: SlidingWindow | null;
  heldUntil: number;
}

/**
 * Keeps the bot within Telegram's limits: a message a second in a chat, twenty a minute in a group,
 * thirty a second in all. A reply reserves its turn; a book only takes a turn that is free now.
 */
@Injectable()
export class FloodPacer {
  private readonly chats = new LRUCache<number, ChatPace>({ max: 20_000 });
  private readonly replies: LeakyBucket;
  private readonly overall: LeakyBucket;
  private readonly burst: Record<Traffic, number>;
  private booksHeldUntil = 0;

  constructor(settings: Settings) {
    const rate = settings.TELEGRAM_MESSAGES_PER_SECOND;
    this.burst = { reply: rate * REPLY_BURST_SECONDS, book: Math.floor(rate / 6) };
    this.replies = new LeakyBucket(1000 / rate);
    // The burst and the steady flow together stay within the rate, in any one second.
    this.overall = new LeakyBucket(1000 / (rate - this.burst.book), rate);
  }

  /** Resolves when an answer may be sent to the chat, or edited in it. */
  async reply(chatId: number): Promise<void> {
    const chat = this.chat(chatId);
    const now = performance.now();
    const turn = Math.max(now, this.chatOpensAt(chat, 'reply'), this.replies.opensAt(this.burst.reply));
    this.replies.take(now);
    this.take(chat, turn, now);
    for (let wait = turn - now; wait > 0; wait = chat.heldUntil - performance.now()) await sleep(wait);
  }

  /** Milliseconds until a book may go to the chat; 0 when it may now. */
  bookWait(chatId: number): number {
    const chat = this.chats.peek(chatId);
    const opensAt = Math.max(
      this.booksHeldUntil,
      this.overall.opensAt(this.burst.book),
      chat ? this.chatOpensAt(chat, 'book') : 0,
    );
    return Math.max(0, opensAt - performance.now());
  }

  takeBookTurn(chatId: number): void {
    const now = performance.now();
    this.take(this.chat(chatId), now, now);
  }

  /**
   * Obeys a `retry_after`. Telegram does not say which limit was met. In a group it is taken to be the
   * group's own; in a private chat it may be the overall one, so every book waits.
   */
  hold(chatId: number, seconds: number): void {
    const chat = this.chat(chatId);
    chat.heldUntil = Math.max(chat.heldUntil, performance.now() + seconds * 1000);
    if (chatId > 0) this.booksHeldUntil = Math.max(this.booksHeldUntil, chat.heldUntil);
  }

  private chatOpensAt(chat: ChatPace, traffic: Traffic): number {
    return Math.max(
      chat.heldUntil,
      chat.second.opensAt(CHAT_BURST[traffic]),
      chat.minute?.opensAt(GROUP_BURST[traffic]) ?? 0,
    );
  }

  private take(chat: ChatPace, turn: number, now: number): void {
    chat.second.take(turn);
    chat.minute?.take(turn);
    this.overall.take(now);
  }

  private chat(chatId: number): ChatPace {
    let chat = this.chats.get(chatId);
    if (!chat) {
      const minute = chatId < 0 ? new SlidingWindow(60_000) : null;
      chat = { second: new LeakyBucket(1000), minute, heldUntil: 0 };
      this.chats.set(chatId, chat);
    }
    return chat;
  }
}
