import { Scans } from '@anaquel/ingest';
import { Access } from '@anaquel/platform';
import { type BotContext, InMenu, Notifier, OnlyIn } from '@anaquel/telegram';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { StatusReport } from '../libraries/status-report';
import { ActivityReport } from './activity-report';
import { CONFIRM_DELETION, offlineView, scanResultView, statsView } from './owner-views';

@Update()
@Access('admin')
@OnlyIn('private')
export class OwnerUpdate {
  constructor(
    private readonly scans: Scans,
    private readonly status: StatusReport,
    private readonly report: ActivityReport,
    private readonly notifier: Notifier,
  ) {}

  @Command('stats')
  @InMenu('owner', (t) => t('commands.stats'))
  async stats(@Ctx() ctx: BotContext): Promise<void> {
    await ctx.say(
      statsView(
        await ctx.translator('owner'),
        ctx.locale,
        await this.status.read(),
        await this.report.read(),
      ),
    );
  }

  @Command('scan')
  @InMenu('owner', (t) => t('commands.scan'))
  async scan(@Ctx() ctx: BotContext): Promise<void> {
    await ctx.say((await ctx.translator('owner'))('scan.running'));
    void this.reportAfter(ctx, this.scans.request());
  }

  @Action(CONFIRM_DELETION.trigger)
  async confirmDeletion(@Ctx() ctx: BotContext): Promise<void> {
    const [id, shown] = ctx.fields;
    const library = this.scans.libraries().find((served) => served.id === id);
    const t = await ctx.translator('owner');
    if (library?.vanished && library.vanished !== Number(shown)) return ctx.edit(offlineView(t, library));
    await ctx.editButtons([]);
    if (!library?.vanished) return ctx.tell(t('alert.nothingToConfirm'));
    void this.reportAfter(ctx, this.scans.confirmDeletion(library.id, library.vanished));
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
