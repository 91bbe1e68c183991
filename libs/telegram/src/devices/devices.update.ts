import { Access, Settings } from '@anaquel/platform';
import { DeviceKeys } from '@anaquel/readers';
import { BotContext } from '../handling/bot-context';
import { BotCommand, BotHandlers, OnButton, phrase } from '../handling/decorators';
import { Button } from '../messages/button';
import { code, italic, lines, paragraphs, type Text } from '../messages/text';
import { menuPlace } from '../readers/listed';

const NEW_PASSWORD = new Button('opds-new');
const REVOKE_PASSWORD = new Button('opds-revoke');
const UNPAIR_ALL = new Button('ink-unpair');

/** Hands out, and takes back, what reading devices sign in with. */
@BotHandlers()
@Access('reader')
export class DevicesUpdate {
  constructor(
    private readonly keys: DeviceKeys,
    private readonly settings: Settings,
  ) {}

  /** Only explains, since a new password would lock out a device that is already set up. */
  @BotCommand('opds', {
    chats: 'private',
    order: menuPlace('opds'),
    description: phrase('devices', (t) => t('opds.command')),
  })
  async opds(ctx: BotContext): Promise<void> {
    const t = await ctx.translator('devices');
    await ctx.say({
      text: paragraphs(t('opds.intro'), t('opds.replaces')),
      buttons: [[NEW_PASSWORD.with(t('opds.create'))], [REVOKE_PASSWORD.with(t('opds.revoke'))]],
    });
  }

  @OnButton(NEW_PASSWORD, { chats: 'private' })
  async newPassword(ctx: BotContext): Promise<void> {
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
        await this.networkNote(ctx),
      ),
      buttons: [[REVOKE_PASSWORD.with(t('opds.revoke'))]],
    });
  }

  @OnButton(REVOKE_PASSWORD, { chats: 'private' })
  async revokePassword(ctx: BotContext): Promise<void> {
    const t = await ctx.translator('devices');
    this.keys.revokeOpdsPassword(ctx.reader.readerId);
    await ctx.edit({ text: t('opds.revoked'), buttons: [[NEW_PASSWORD.with(t('opds.create'))]] });
  }

  @BotCommand('kobo', {
    chats: 'private',
    order: menuPlace('kobo'),
    description: phrase('devices', (t) => t('ink.command')),
  })
  async pair(ctx: BotContext): Promise<void> {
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

  @OnButton(UNPAIR_ALL, { chats: 'private' })
  async unpairAll(ctx: BotContext): Promise<void> {
    this.keys.unpairAll(ctx.reader.readerId);
    await ctx.edit((await ctx.translator('devices'))('ink.unpaired'));
  }

  private async networkNote(ctx: BotContext): Promise<Text> {
    return !this.settings.PUBLIC_URL && italic((await ctx.translator('devices'))('needsPublicUrl'));
  }
}
