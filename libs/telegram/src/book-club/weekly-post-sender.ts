import { resolveLocale, translator } from '@anaquel/i18n';
import { BotIdentity } from '@anaquel/platform';
import { type WeeklyPost, WeeklyPosts } from '@anaquel/shelves';
import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { classifyFailure, isPassing, PacedTelegram } from '../bot-api';
import { LABEL_LENGTH, newBookText } from '../cards/book-text';
import { cut, paragraphs } from '../messages/text';
import { asMessage, type View } from '../messages/view';
import { BOOK } from '../readers/buttons';

async function viewOf({ group, count, books }: WeeklyPost): Promise<View> {
  const t = await translator(resolveLocale(group.language), 'curated');
  return {
    text: paragraphs(
      `🆕 ${t('weekly.post', { count })}`,
      ...books.map(newBookText),
      count > books.length && '… /new',
    ),
    buttons: books.map((book) => [BOOK.with(cut(book.title, LABEL_LENGTH), book.id)]),
  };
}

/** Carries the weekly posts to their groups, once the bot is connected. */
@Injectable()
export class WeeklyPostSender implements OnModuleInit {
  private readonly logger = new Logger('WeeklyPosts');

  constructor(
    private readonly posts: WeeklyPosts,
    private readonly telegram: PacedTelegram,
    private readonly identity: BotIdentity,
  ) {}

  onModuleInit(): void {
    void this.identity.connected.then(() => this.posts.start((post) => this.send(post)));
  }

  private async send(post: WeeklyPost): Promise<'sent' | 'later' | 'skipped' | 'closed'> {
    try {
      const target = { chat_id: post.group.id, message_thread_id: post.threadId };
      await this.telegram.callApi('sendMessage', { ...target, ...asMessage(await viewOf(post)) });
      return 'sent';
    } catch (error) {
      const failure = classifyFailure(error);
      if (failure.kind === 'topic-gone' && post.threadId) return this.send({ ...post, threadId: undefined });
      this.logger.warn(`Could not post to group ${post.group.id}: ${failure.detail}`);
      if (failure.kind === 'chat-closed') return 'closed';
      return isPassing(failure) ? 'later' : 'skipped';
    }
  }
}
