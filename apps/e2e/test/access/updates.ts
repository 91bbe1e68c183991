import type { FakeUser } from '../../src';
import type { Stage } from './cast';

/** What one person does. It resolves once the bot has answered. */
type Act = (user: FakeUser, stage: Stage) => Promise<unknown>;

export interface UpdateRow {
  /** The kind of update, or the command, that it stands for. */
  covers?: string;
  /** `quiet` updates get no answer from the bot, and `open` ones the same for all who are not blocked. */
  level: 'quiet' | 'open' | 'reader' | 'admin';
  act: Act;
  /** The answer names the barred book, or what that belongs to, for anyone whose scope allows. */
  reveals?: boolean;
}

function command(text: string, level: UpdateRow['level'], reveals = false): [string, UpdateRow] {
  return [text, { covers: text.split(' ')[0], level, reveals, act: (user) => user.ask(text) }];
}

/** In a group with a scope of its own. The bot ignores the blocked there, but answers their taps. */
function inGroup(text: string, level: UpdateRow['level']): [string, UpdateRow] {
  const act: Act = async (user, { telegram, product, barred }) => {
    const group = telegram.group({ admins: [user] });
    await product.call('PUT', `/api/admin/groups/${group.id}`, {
      body: { scope: { barredTags: ['Horror'] } },
    });
    user.in(group).say(text);
    return [await user.in(group).tapData(`b:${barred.book}`), group.messages];
  };
  return [`${text} in a group`, { level, act }];
}

function startLink(name: string, payload: (stage: Stage) => string): [string, UpdateRow] {
  return [
    name,
    { level: 'reader', reveals: true, act: (user, stage) => user.ask(`/start ${payload(stage)}`) },
  ];
}

function tap(
  name: string,
  data: (stage: Stage, self: number) => string,
  level: UpdateRow['level'],
  reveals = false,
) {
  const act: Act = (user, stage) => user.tapData(data(stage, user.id));
  return [`a tap on ${name}`, { covers: 'callback_query', level, reveals, act }] as [string, UpdateRow];
}

/** Updates of one chat are handled in order, so the answer to a later tap shows that this one is done. */
function quiet(covers: string, act: (user: FakeUser, stage: Stage) => void): [string, UpdateRow] {
  return [
    covers,
    { covers, level: 'quiet', act: async (user, stage) => (act(user, stage), user.tapData('?')) },
  ];
}

const ACCESS_BUTTONS = [
  'dcard',
  'dquota',
  'dscope',
  'dresume',
  'dlib',
  'dtag',
  'dadd',
  'dgroup',
  'duses',
  'ddays',
  'drevoke',
];

/** Every kind of update and every command, and who gets what from it. */
export const UPDATES: [string, UpdateRow][] = [
  [
    'a search',
    { covers: 'message', level: 'reader', reveals: true, act: (user) => user.ask('crypt whisperz') },
  ],
  ['a sticker', { level: 'reader', act: (user) => user.replyTo(user.send({ sticker: { file_id: 'x' } })) }],
  [
    'a document',
    {
      level: 'reader',
      act: (user) => user.replyTo(user.sendDocument({ name: 'a.exe', bytes: Buffer.from('MZ') })),
    },
  ],
  [
    'an inline query',
    {
      covers: 'inline_query',
      level: 'reader',
      reveals: true,
      act: async (user) => {
        const { results, is_personal } = await user.inline('');
        return results.length > 0 && is_personal ? [results, await user.inline('crypt')] : 'no results';
      },
    },
  ],
  inGroup('/new', 'reader'),
  inGroup('/allow', 'admin'),
  quiet('chosen_inline_result', (user, { telegram, barred }) =>
    telegram.push({ chosen_inline_result: { result_id: barred.book, from: user.profile, query: 'crypt' } }),
  ),
  quiet('chat_member', (user, { telegram }) => telegram.group().join(user)),
  quiet('my_chat_member', (user) => user.unblock()),

  command('/start', 'reader'),
  command('/help', 'reader'),
  command('/search crypt', 'reader', true),
  command('/author graves', 'reader', true),
  command('/series ossu', 'reader', true),
  command('/subjects', 'reader', true),
  command('/new', 'reader', true),
  command('/random', 'reader'),
  command('/reading', 'reader'),
  command('/favorites', 'reader'),
  command('/history', 'reader'),
  command('/lists', 'reader'),
  command('/newlist Mine', 'reader'),
  command('/listnote Good', 'reader'),
  command('/month', 'reader'),
  command('/weekly', 'reader'),
  command('/following', 'reader'),
  command('/wish persuasion', 'reader'),
  command('/wishes', 'admin'),
  command('/settings', 'reader'),
  command('/web', 'reader'),
  command('/opds', 'reader'),
  command('/kobo', 'reader'),
  command('/kindle', 'reader'),
  command('/forget', 'open'),
  command('/invite', 'admin'),
  command('/invites', 'admin'),
  command('/readers', 'admin'),
  command('/requests', 'admin'),
  command('/groups', 'admin'),
  command('/stats', 'admin'),
  command('/scan', 'admin'),

  startLink('a link to a book', ({ barred }) => `book_${barred.book}`),
  startLink('a link to a file', ({ barred }) => `get_epub-${barred.book}`),
  startLink('a link to a list', ({ list }) => `list_${list}`),
  startLink('a link to a series', ({ barred }) => `series_${barred.series}`),
  ["a link to a group's settings", { level: 'admin', act: (user) => user.ask('/start g_-1') }],

  tap('a book', ({ barred }) => `b:${barred.book}`, 'reader', true),
  tap('the editions of a book', ({ barred }) => `l:e:0:${barred.book}`, 'reader', true),
  tap('books like one', ({ barred }) => `l:m:0:${barred.book}`, 'reader', true),
  tap('the books of a subject', ({ barred }) => `l:t:0:${barred.tag}`, 'reader', true),
  tap("an author's series", ({ barred }) => `l:R:0:${barred.author}`, 'reader', true),
  tap('a reading language', () => 'pr:en:1', 'reader'),
  tap('a format', ({ barred }) => `!g:${barred.book}:epub`, 'reader', true),
  tap('a series', ({ barred }) => `s:${barred.series}`, 'reader', true),
  tap('a whole series', ({ barred }) => `!gs:${barred.series}`, 'reader', true),
  tap("a book's shelf and rating", ({ barred }) => `rb:${barred.book}`, 'reader', true),
  tap('a shelf', ({ barred }) => `rs:${barred.book}:want`, 'reader', true),
  tap('a rating', ({ barred }) => `rr:${barred.book}:4`, 'reader', true),
  tap("sending a book's notes", ({ barred }) => `rn:${barred.book}`, 'reader', true),
  tap('a shared list', ({ list }) => `l:c:0:${list}`, 'reader', true),
  tap('the lists for a book', ({ barred }) => `cl:${barred.book}:0`, 'reader'),
  tap('adding to a list', ({ barred, list }) => `cla:${barred.book}:1:${list}:1`, 'reader'),
  ...['cle', 'clm', 'cls', 'cld', 'cm', 'cmp', 'cmc', 'cw'].map((name) =>
    tap(name, ({ list }) => `${name}:${list}:1`, 'reader'),
  ),
  tap('favourite', ({ barred }) => `f:${barred.book}:1`, 'reader'),
  tap('following an author', ({ barred }) => `w:author:${barred.author}`, 'reader'),
  tap('asking for a book', () => '!wish:persuasion', 'reader'),
  ...['wq', 'wc', 'wr', 'wd'].map((name) => tap(`the wishes' ${name}`, () => `${name}:0`, 'admin')),
  tap('the list of follows', () => 'wl:0', 'reader'),
  tap('a new OPDS password', () => 'opds-new', 'reader'),
  tap('mailing a book', ({ barred }) => `!gm:${barred.book}`, 'reader'),
  tap('confirming a deletion', () => 'delete-missing:none', 'admin'),
  tap('making oneself an admin', (_, self) => `drole:r${self}:admin`, 'admin'),
  tap('approving oneself', (_, self) => `dans:${self}:yes`, 'admin'),
  tap('the list of readers', () => 'dlist:readers', 'admin'),
  ...ACCESS_BUTTONS.map((name) => tap(name, (_, self) => `${name}:r${self}`, 'admin')),
];
