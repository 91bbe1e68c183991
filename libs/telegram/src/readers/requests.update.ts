import { Catalog } from '@anaquel/catalog';
import { type ChatAddress, Deliveries, type Refused, refusalText } from '@anaquel/delivery';
import { formatSize } from '@anaquel/i18n';
import { Access, type Caller } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Action, Ctx, Hears, Update } from 'nestjs-telegraf';
import { BotApi, classifyFailure } from '../bot-api';
import type { BotContext } from '../handling/bot-context';
import { cut } from '../messages/text';
import { CANCEL, GET_BOOK, GET_LINK, GET_SERIES, OFFER_SERIES, SERIES_LINK } from './buttons';

const NAME_LENGTH = 120;

interface Destination {
  caller: Caller;
  chat: ChatAddress;
}

async function refuse(ctx: BotContext, refused: Refused): Promise<void> {
  await ctx.tell(await refusalText(refused, ctx.locale));
}

/** Requests for files. Each is in the ledger before it is answered, and so before Telegram hears that it arrived. */
@Update()
@Access('reader')
export class RequestsUpdate {
  constructor(
    private readonly api: BotApi,
    private readonly catalog: Catalog,
    private readonly deliveries: Deliveries,
    private readonly policy: AccessPolicy,
  ) {}

  @Action(GET_BOOK.trigger)
  getBook(@Ctx() ctx: BotContext): Promise<void> {
    const [bookId = '', format = ''] = ctx.fields;
    return this.requestBook(ctx, bookId, format);
  }

  @Hears(GET_LINK.trigger)
  getBookFromLink(@Ctx() ctx: BotContext): Promise<void> {
    const [format = '', ...idParts] = (ctx.fields[0] ?? '').split('-');
    return this.requestBook(ctx, idParts.join('-'), format.replaceAll('_', '.'));
  }

  @Action(OFFER_SERIES.trigger)
  async offerSeries(@Ctx() ctx: BotContext): Promise<void> {
    const [seriesId = ''] = ctx.fields;
    const preview = this.deliveries.previewSeries(ctx.reader, { seriesId });
    if ('refused' in preview) return refuse(ctx, preview);
    const { t } = ctx;
    await ctx.say({
      text: t('series.confirm', {
        name: cut(preview.name, NAME_LENGTH),
        count: preview.books,
        size: formatSize(preview.bytes, ctx.locale),
      }),
      buttons: [[GET_SERIES.with(`⬇️ ${t('series.send')}`, seriesId), CANCEL.with(t('cancel'))]],
    });
  }

  @Hears(SERIES_LINK.trigger)
  offerSeriesFromLink(@Ctx() ctx: BotContext): Promise<void> {
    return this.offerSeries(ctx);
  }

  @Action(GET_SERIES.trigger)
  async getSeries(@Ctx() ctx: BotContext): Promise<void> {
    const [seriesId = ''] = ctx.fields;
    const series = this.catalog.name(ctx.reader.scope, 'series', seriesId);
    if (!series) return refuse(ctx, { refused: 'series-not-found' });
    const to = await this.destination(ctx);
    if (!to) return ctx.toast(undefined, { url: SERIES_LINK.url(ctx.me, series.id) });
    const accepted = this.deliveries.requestSeries(to.caller, { seriesId, chat: to.chat, key: keyOf(ctx) });
    if ('refused' in accepted) return refuse(ctx, accepted);
    await this.confirm(ctx, to);
    // In a group the offer stays, for others to take.
    if (!ctx.inGroup) await ctx.edit(ctx.t('series.onItsWay', { name: cut(series.name, NAME_LENGTH) }));
  }

  private async requestBook(ctx: BotContext, bookId: string, format: string): Promise<void> {
    // The group's scope must hold as well as the reader's own.
    if (ctx.inGroup && !this.catalog.book(ctx.reader.scope, bookId))
      return refuse(ctx, { refused: 'book-not-found' });
    const to = await this.destination(ctx);
    if (!to)
      return ctx.toast(undefined, { url: GET_LINK.url(ctx.me, `${format.replaceAll('.', '_')}-${bookId}`) });
    const accepted = this.deliveries.request(to.caller, { bookId, format, chat: to.chat, key: keyOf(ctx) });
    await ('refused' in accepted ? refuse(ctx, accepted) : this.confirm(ctx, to));
  }

  private confirm(ctx: BotContext, { chat }: Destination): Promise<void> {
    return ctx.toast(ctx.t(chat.chatId === ctx.chat?.id ? 'sending' : 'sendingPrivately'));
  }

  /** Null for a group's member whom the bot may not write to until they press Start. */
  private async destination(ctx: BotContext): Promise<Destination | null> {
    if (!ctx.inGroup || ctx.group?.filesAllowed) return { caller: ctx.reader, chat: ctx.address };
    const chatId = ctx.reader.readerId;
    const isClosed = await this.api
      .call('sendChatAction', { chat_id: chatId, action: 'upload_document' })
      .then(
        () => false,
        (error: unknown) => classifyFailure(error).kind === 'chat-closed',
      );
    const caller = this.policy.callerFor(chatId);
    return caller && !isClosed ? { caller, chat: { chatId } } : null;
  }
}

/** After a crash Telegram repeats the update, which must not send the book twice. */
function keyOf(ctx: BotContext): string {
  return ctx.callbackQuery?.id ?? `${ctx.chat?.id}/${ctx.message?.message_id}`;
}
