import { Access, ServerAddress, Settings } from '@anaquel/platform';
import { DeviceKeys } from '@anaquel/readers';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { Button } from '../messages/button';
import { code, italic, lines, paragraphs, type Text } from '../messages/text';

const NEW_PASSWORD = new Button('opds-new');
const REVOKE_PASSWORD = new Button('opds-revoke');
const UNPAIR_ALL = new Button('ink-unpair');

/** Hands out, and takes back, what reading devices sign in with. */
@Update()
@Access('reader')
@OnlyIn('private')
export class DevicesUpdate {
  constructor(
    private readonly keys: DeviceKeys,
    private readonly settings: Settings,
    private readonly address: ServerAddress,
  ) {}

  /** Only explains, since a new password would lock out a device that is already set up. */
  @Command('opds')
  @InMenu('devices', (t) => t('opds.command'))
  async opds(@Ctx() ctx: BotContext): Promise<void> {
    const t = await ctx.translator('devices');
    await ctx.say({
      text: paragraphs(
        t('opds.intro'),
        [t('opds.address'), ' ', code(this.keys.opdsUrl)],
        await this.syncNote(ctx),
        t('opds.needsPassword'),
        await this.networkNote(ctx),
      ),
      buttons: [[NEW_PASSWORD.with(t('opds.create'))], [REVOKE_PASSWORD.with(t('opds.revoke'))]],
    });
  }

  @Action(NEW_PASSWORD.trigger)
  async newPassword(@Ctx() ctx: BotContext): Promise<void> {
    const t = await ctx.translator('devices');
    const { url, username, password } = this.keys.newOpdsLogin(ctx.reader.readerId);
    await ctx.edit({
      text: paragraphs(
        t('opds.intro'),
        lines(
          [t('opds.address'), ' ', code(url)],
          [t('opds.username'), ' ', code(username)],
          [t('opds.password'), ' ', code(password)],
        ),
        await this.syncNote(ctx),
        await this.networkNote(ctx),
      ),
      buttons: [[REVOKE_PASSWORD.with(t('opds.revoke'))]],
    });
  }

  @Action(REVOKE_PASSWORD.trigger)
  async revokePassword(@Ctx() ctx: BotContext): Promise<void> {
    const t = await ctx.translator('devices');
    this.keys.revokeOpdsPassword(ctx.reader.readerId);
    await ctx.edit({ text: t('opds.revoked'), buttons: [[NEW_PASSWORD.with(t('opds.create'))]] });
  }

  @Command('kobo')
  @InMenu('devices', (t) => t('ink.command'))
  async pair(@Ctx() ctx: BotContext): Promise<void> {
    const t = await ctx.translator('devices');
    const pairing = this.keys.newPairing(ctx.reader.readerId);
    await ctx.say({
      text: paragraphs(
        t('ink.intro'),
        lines([t('opds.address'), ' ', code(pairing.url)], [t('ink.code'), ' ', code(pairing.code)]),
        t('ink.validFor', { count: pairing.minutes }),
        await this.networkNote(ctx),
      ),
      buttons: [[UNPAIR_ALL.with(t('ink.unpairAll'))]],
    });
  }

  @Action(UNPAIR_ALL.trigger)
  async unpairAll(@Ctx() ctx: BotContext): Promise<void> {
    this.keys.unpairAll(ctx.reader.readerId);
    await ctx.edit((await ctx.translator('devices'))('ink.unpaired'));
  }

  private async syncNote(ctx: BotContext): Promise<Text> {
    const t = await ctx.translator('reading');
    return lines(
      t('sync.hint'),
      [t('sync.address'), ' ', code(this.keys.syncUrl)],
      this.keys.hasPasswordWithoutSync(ctx.reader.readerId) && italic(t('sync.oldPassword')),
    );
  }

  private async networkNote(ctx: BotContext): Promise<Text> {
    if (this.settings.PUBLIC_URL) return null;
    return italic(
      (await ctx.translator('devices'))(this.address.forDevices ? 'needsPublicUrl' : 'noAddress'),
    );
  }
}
