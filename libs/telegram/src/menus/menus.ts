import { setImmediate as yieldToRequests, setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_LOCALE, type Locale, LOCALES, translator } from '@anaquel/i18n';
import { BotIdentity, Settings, Shutdown } from '@anaquel/platform';
import { AccessPolicy, ReaderEvents, Readers } from '@anaquel/readers';
import {
  type BeforeApplicationShutdown,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import PQueue from 'p-queue';
import type { MenuButton } from 'telegraf/types';
import { classifyFailure, PacedTelegram } from '../bot-api';
import { CommandList } from './command-list';
import { ALL_CHATS, RegisteredMenus } from './registered-menus';

const RETRY_SECONDS = 60;
/** A first start sets some sixty menus, and a new address one button for each reader: at most 25 a second. */
const CALL_GAP_MS = 40;

/** Where the Mini App is. Telegram opens only HTTPS addresses. */
export function miniAppUrl({ PUBLIC_URL }: Settings): string | null {
  return PUBLIC_URL?.startsWith('https:') ? PUBLIC_URL : null;
}

/** Telegram tells languages apart by two letters, and shows the list without a language to everybody else. */
function localesByLanguageCode(): Map<string, Locale> {
  // Telegram's Norwegian clients call their language `nb`.
  const locales = new Map<string, Locale>([['nb', 'no']]);
  for (const locale of LOCALES) {
    const code = locale === DEFAULT_LOCALE ? '' : /^[a-z]{2}\b/.exec(locale)?.[0];
    if (code !== undefined && !locales.has(code)) locales.set(code, locale);
  }
  return locales;
}

/** Keeps Telegram's command menus and Mini App button up to date, in the background. */
@Injectable()
export class Menus implements OnApplicationBootstrap, OnModuleDestroy, BeforeApplicationShutdown {
  private readonly logger = new Logger('Telegram');
  private readonly stale = new Set<number>();
  private readonly stop = new AbortController();
  private readonly updates = new PQueue({ concurrency: 1 });
  private applying: Promise<void> | undefined;

  constructor(
    identity: BotIdentity,
    private readonly settings: Settings,
    private readonly telegram: PacedTelegram,
    private readonly commands: CommandList,
    private readonly registered: RegisteredMenus,
    private readonly policy: AccessPolicy,
    private readonly readers: Readers,
    private readonly events: ReaderEvents,
    private readonly shutdown: Shutdown,
  ) {
    // Nothing runs until the bot has connected.
    void this.updates.add(() => identity.connected);
  }

  onApplicationBootstrap(): void {
    this.schedule(() => this.updateAll());
    this.events.on('adminsChanged', (readerId) => this.refresh(readerId));
    this.events.on('languageChosen', (readerId) => this.refresh(readerId));
    this.events.on('forgotten', (readerId) => this.refresh(readerId));
  }

  onModuleDestroy(): void {
    this.stop.abort();
  }

  /** Waits for a running call to be recorded, since only a recorded button can be removed later. */
  async beforeApplicationShutdown(): Promise<void> {
    await this.shutdown.waitFor(this.applying?.catch(() => undefined));
  }

  /** Call it when a reader's role or language may have changed. */
  refresh(readerId: number): void {
    if (this.stale.has(readerId)) return;
    this.stale.add(readerId);
    this.schedule(() => {
      this.stale.delete(readerId);
      return this.updateChat(readerId);
    });
  }

  private schedule(update: () => Promise<void>): void {
    const attempt = async (): Promise<void> => {
      try {
        await update();
      } catch (error) {
        if (this.stop.signal.aborted) return;
        const failure = classifyFailure(error);
        if (failure.kind !== 'flood') this.warn(failure.detail);
        if (failure.kind !== 'flood' && failure.kind !== 'unreachable') return;
        await sleep((failure.kind === 'flood' ? failure.retryAfter : RETRY_SECONDS) * 1000, null, {
          ref: false,
        });
        return attempt();
      }
    };
    void this.updates.add(attempt);
  }

  private async updateAll(): Promise<void> {
    const button = await this.appButton(DEFAULT_LOCALE);
    await this.updateButton(ALL_CHATS, button);
    const everything: unknown[] = [button];
    for (const [code, locale] of localesByLanguageCode()) {
      for (const chats of ['private', 'group'] as const) {
        await yieldToRequests();
        const menu = {
          commands: await this.commands.for({ chats, isAdmin: false }, locale),
          scope: { type: `all_${chats}_chats` as const },
          language_code: code,
        };
        everything.push(menu);
        await this.ensure(ALL_CHATS, `${chats}/${code}`, menu, () =>
          this.telegram.callApi('setMyCommands', menu),
        );
      }
    }

    const adminIds = this.policy.admins().map(({ readerId }) => readerId);
    for (const readerId of adminIds) await this.updateChat(readerId);
    await this.registered.ensure(ALL_CHATS, 'chats', { everything, adminIds }, async () => {
      for (const readerId of await this.registered.chatsWithOwnMenu()) await this.updateChat(readerId);
    });
  }

  /** A chat needs its own menu if its reader is an admin or has chosen a language, and its own button unless in English. */
  private async updateChat(chatId: number): Promise<void> {
    if (chatId === ALL_CHATS) return;
    await yieldToRequests();
    const caller = this.policy.callerFor(chatId);
    const isAdmin = caller?.role === 'admin';
    const commands =
      caller && (isAdmin || this.readers.preferences(chatId).language)
        ? await this.commands.for({ chats: 'private', isAdmin }, caller.locale)
        : null;
    const scope = { type: 'chat', chat_id: chatId } as const;
    await this.ensure(chatId, 'commands', commands, () =>
      commands ? this.telegram.setMyCommands(commands, { scope }) : this.telegram.deleteMyCommands({ scope }),
    );
    await this.updateButton(
      chatId,
      caller && caller.locale !== DEFAULT_LOCALE ? await this.appButton(caller.locale) : null,
    );
  }

  /** What Telegram refuses is left for the next start, and holds up no other menu. */
  private async ensure(
    chatId: number,
    name: string,
    wanted: object | null,
    call: () => Promise<unknown>,
  ): Promise<void> {
    try {
      this.applying = this.registered.ensure(chatId, name, wanted, async () => {
        await sleep(CALL_GAP_MS, null, { signal: this.stop.signal });
        await call();
      });
      await this.applying;
    } catch (error) {
      const { kind, detail } = classifyFailure(error);
      if (kind !== 'chat-closed' && kind !== 'rejected') throw error;
      // Somebody who has not opened the bot gets their menu at `/start`.
      if (chatId === ALL_CHATS) this.warn(detail);
    }
  }

  private warn(detail: string): void {
    this.logger.warn(`Could not update the bot's menus: ${detail}`);
  }

  private async appButton(locale: Locale): Promise<MenuButton | null> {
    const url = miniAppUrl(this.settings);
    return url
      ? { type: 'web_app', text: (await translator(locale, 'bot'))('menuButton'), web_app: { url } }
      : null;
  }

  private updateButton(chatId: number, button: MenuButton | null): Promise<void> {
    return this.ensure(chatId, 'button', button, () =>
      this.telegram.setChatMenuButton({
        chatId: chatId || undefined,
        menuButton: button ?? { type: 'default' },
      }),
    );
  }
}
