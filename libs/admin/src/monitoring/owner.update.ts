import { Scans } from '@anaquel/ingest';
import { Access } from '@anaquel/platform';
import { BotCommand, type BotContext, BotHandlers, Notifier, OnButton, phrase } from '@anaquel/telegram';
import { ActivityReport } from './activity-report';
import { CONFIRM_DELETION, scanResultView, statsView } from './owner-views';

@BotHandlers()
@Access('admin')
export class OwnerUpdate {
  constructor(
    private readonly scans: Scans,
    private readonly report: ActivityReport,
    private readonly notifier: Notifier,
  ) {}

  @BotCommand('stats', {
    chats: 'private',
    order: 300,
    description: phrase('owner', (t) => t('commands.stats')),
  })
  async stats(ctx: BotContext): Promise<void> {
    await ctx.say(
      statsView(await ctx.translator('owner'), ctx.locale, this.scans.status(), await this.report.read()),
    );
  }

  @BotCommand('scan', {
    chats: 'private',
    order: 301,
    description: phrase('owner', (t) => t('commands.scan')),
  })
  async scan(ctx: BotContext): Promise<void> {
    await ctx.say((await ctx.translator('owner'))('scan.running'));
    void this.reportAfter(ctx, this.scans.request());
  }

  @OnButton(CONFIRM_DELETION, { chats: 'private' })
  async confirmDeletion(ctx: BotContext): Promise<void> {
    const library = this.scans.libraries().find(({ id }) => id === ctx.fields[0]);
    await ctx.editButtons([]);
    if (!library?.vanished) return ctx.tell((await ctx.translator('owner'))('alert.nothingToConfirm'));
    void this.reportAfter(ctx, this.scans.confirmDeletion(library.id));
  }

  /** Not awaited by a handler: a scan can take minutes, and would hold up the admin's chat. */
  private async reportAfter(ctx: BotContext, scan: Promise<void>): Promise<void> {
    const since = new Date();
    await scan;
    await this.notifier.send(
      ctx.address.chatId,
      scanResultView(await ctx.translator('owner'), this.scans.libraries(), since),
    );
  }
}
