import { Catalog, Libraries, nameId } from '@anaquel/catalog';
import { MAX_QUERY_LENGTH, type NameCount, type Scope, WHOLE_CATALOG } from '@anaquel/contracts';
import { Readers } from '@anaquel/readers';
import { type BotContext, cut, inRows, OnlyIn, paragraphs } from '@anaquel/telegram';
import { Action, Ctx, Hears, Update } from 'nestjs-telegraf';
import type { Context } from 'telegraf';
import { Entries } from './entries';
import { LIBRARY, QUOTA, RESUME, SCOPE, TAG } from '../links';
import { EntryScreens, type Tap } from './entry-screens';
import { checkbox, EntryViews } from './entry-views';

const QUOTAS = [1, 2, 3, 5, 10, 20, 50, null];
const TAGS_OFFERED = 16;
/** Of each list, so that a keyboard stays within Telegram's hundred buttons. */
const REMOVABLE_SHOWN = 30;
const TAG_LISTS = { a: 'allowedTags', b: 'barredTags' } as const;
type TagList = keyof typeof TAG_LISTS;

/** The fields of the tag picker that a private text answers. Its last button but one holds them. */
function repliedPicker(text: string, { message }: Pick<Context, 'message'>): RegExpExecArray | null {
  if (message?.chat.type !== 'private' || !('reply_to_message' in message) || text.startsWith('/'))
    return null;
  const picker = message.reply_to_message;
  const button =
    picker && 'reply_markup' in picker ? picker.reply_markup?.inline_keyboard.at(-2)?.[0] : undefined;
  const data = button && 'callback_data' in button ? button.callback_data : '';
  return data.endsWith(':on') ? TAG.trigger.exec(data) : null;
}

/** Edits the quota and the scope of a reader, a group or an invite. */
@Update()
@OnlyIn('private')
export class LimitsUpdate {
  constructor(
    private readonly entries: Entries,
    private readonly readers: Readers,
    private readonly screens: EntryScreens,
    private readonly views: EntryViews,
    private readonly catalog: Catalog,
    private readonly libraries: Libraries,
  ) {}

  @Action(QUOTA.trigger)
  async changeQuota(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx);
    if (!tap) return;
    const group = tap.entry.kind === 'reader' ? this.readers.limitingGroup(tap.entry.reader) : undefined;
    const label = (books: number | null): string =>
      String(books ?? (group?.dailyQuota ? tap.t('asGroup') : '∞'));
    const dailyQuota = await this.screens.choose(tap, QUOTA, tap.t('quota.howMany'), QUOTAS, label);
    if (dailyQuota === undefined) return;
    await this.entries.change(tap.entry, { dailyQuota });
    await this.screens.show(ctx, tap.entry.key);
  }

  @Action(SCOPE.trigger)
  async openScope(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx);
    if (tap) await this.showScope(tap, tap.entry.scope);
  }

  @Action(RESUME.trigger)
  async resume(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx);
    if (!tap) return;
    await this.entries.change(tap.entry, { scope: { ...tap.entry.scope, onHold: undefined } });
    await this.screens.show(ctx, tap.entry.key);
  }

  @Action(LIBRARY.trigger)
  async switchLibrary(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx);
    if (!tap) return;
    const [id = '', state] = tap.values;
    const all = this.libraries.all().map((library) => library.id);
    const others = (tap.entry.scope.libraries ?? all).filter((other) => other !== id);
    const libraries = state === 'on' && all.includes(id) ? [...others, id] : others;
    await this.saveScope(tap, { libraries: all.every((one) => libraries.includes(one)) ? null : libraries });
  }

  @Action(TAG.trigger)
  async switchTag(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx);
    if (!tap) return;
    const [, id, state] = tap.values;
    if (!id) return this.showPicker(tap, '');
    const field = TAG_LISTS[this.listOf(tap)];
    const tags = (tap.entry.scope[field] ?? []).filter((name) => nameId(name) !== id);
    if (state === 'on') {
      const tag = this.catalog.name(WHOLE_CATALOG, 'tag', id);
      if (!tag) return ctx.tell(tap.t('gone'));
      tags.push(tag.name);
    }
    await this.saveScope(tap, { [field]: field === 'allowedTags' && tags.length === 0 ? null : tags });
  }

  @Hears(repliedPicker)
  async findTag(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx);
    if (tap) await this.showPicker(tap, ctx.text?.slice(0, MAX_QUERY_LENGTH) ?? '');
  }

  private listOf(tap: Tap): TagList {
    return tap.values[0] === 'a' ? 'a' : 'b';
  }

  private async saveScope(tap: Tap, changes: Partial<Scope>): Promise<void> {
    const scope = { ...tap.entry.scope, ...changes };
    await this.entries.change(tap.entry, { scope });
    return this.showScope(tap, scope);
  }

  private showScope(tap: Tap, scope: Scope): Promise<void> {
    const { t, entry } = tap;
    const libraries = this.libraries.all().map(({ id, name }) => {
      const isOn = scope.libraries?.includes(id) ?? true;
      return LIBRARY.with(checkbox(name, isOn), entry.key, id, isOn ? 'off' : 'on');
    });
    const tagRows = (['a', 'b'] as const).flatMap((list) => {
      const remove = (scope[TAG_LISTS[list]] ?? [])
        .slice(0, REMOVABLE_SHOWN)
        .map((name) => TAG.with(`✕ ${cut(name, 30)}`, entry.key, list, nameId(name), 'off'));
      return [[TAG.with(t(`scope.add.${TAG_LISTS[list]}`), entry.key, list)], ...inRows(remove, 2)];
    });
    const hasChoice = libraries.length > 1 || scope.libraries !== null;
    const rows = [...inRows(hasChoice ? libraries : [], 2), ...tagRows];
    return this.screens.showPage(tap, this.views.scopeText(scope, tap), rows);
  }

  private async showPicker(tap: Tap, q: string): Promise<void> {
    const { t, entry } = tap;
    const list = this.listOf(tap);
    const find = async (words?: string): Promise<NameCount[]> =>
      (await this.catalog.names(WHOLE_CATALOG, 'tag', { q: words, sort: 'books', limit: TAGS_OFFERED }))
        .items;
    const found = await find(q);
    const buttons = (found.length > 0 ? found : await find()).map(({ id, name, books }) =>
      TAG.with(`${cut(name, 30)} (${books})`, entry.key, list, id, 'on'),
    );
    const text = paragraphs(
      t(`scope.add.${TAG_LISTS[list]}`),
      found.length === 0 && t('scope.noSuchTag'),
      buttons.length > 0 && t('scope.pickTag'),
    );
    return this.screens.showPage(tap, text, inRows(buttons, 2));
  }
}
