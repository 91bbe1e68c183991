import { beforeAll, describe, expect, test } from 'vitest';
import { LONG_QUERY, LONG_TITLE, MARKUP_TITLE, openBook, titlesIn, useBot } from './library';

const bot = useBot();

describe('searching', () => {
  test('any text is a search, and so is /search however it is typed', async () => {
    const ana = bot.telegram.user();
    for (const text of ['dune', '/search dune', `/Search@${bot.telegram.bot.username}  dune`]) {
      const results = await ana.ask(text);
      expect(results.text).toContain('1. Dune\nFrank Herbert · Dune Chronicles #1\n1965 · EPUB, PDF');
      expect(results.buttons).toContainEqual(
        ['1', '2', '3'].map((text) => expect.objectContaining({ text })),
      );
    }
  });

  test('results page in place, and every book comes once', async () => {
    const ana = bot.telegram.user();
    await ana.ask('almanac');
    const first = ana.chat.last!.text;
    const seen = [];
    for (;;) {
      seen.push(...ana.chat.last!.text.match(/Almanac \d+/g)!);
      if (!ana.chat.last!.labels.includes('Next ›')) break;
      await ana.tap('Next ›');
    }
    expect(seen.sort()).toEqual(Array.from({ length: 18 }, (_, index) => `Almanac ${101 + index}`));
    for (let page = 4; page > 1; page--) await ana.tap('‹ Previous');
    expect(ana.chat.messages.map(({ text }) => text)).toEqual([first]);
  });

  test.each([
    ['frankenstien', 'so here are results for “frankenstein”'],
    ['zzyzx <b>', 'doesn’t seem to have “zzyzx <b>”'],
    ['"unclosed * NOT 😀', 'doesn’t seem to have'],
    ['/search', 'What are you looking for?'],
    ['/author zzyzx', 'doesn’t seem to have'],
    ['/author garcia marquez', 'Gabriel García Márquez · 1 book\n\n1. Cien años de soledad\n1967 · Spanish'],
    ['/new', 'The latest additions\n\n1. '],
  ])('%s', async (text, answer) => {
    expect((await bot.telegram.user().ask(text)).text).toContain(answer);
  });

  test.each(['zzyzx', 'zzyzx'.repeat(11) + 'z', '#zzyzx: 100%'])(
    '%s, which finds nothing, can be followed',
    async (words) => {
      const ana = bot.telegram.user();
      await ana.ask(words);
      expect((await ana.tap(/🔔/)).text).toContain(words.slice(0, 40));
    },
  );

  test.each([
    ['/author', 'Poor Richard · 18 books'],
    ['/series', 'Dune Chronicles · 3 books'],
  ])('%s begins with the largest', async (command, first) => {
    expect((await bot.telegram.user().ask(command)).labels[0]).toBe(first);
  });

  test('a pasted page of text is refused', async () => {
    expect((await bot.telegram.user().ask('word '.repeat(200))).text).toContain('too long for a search');
  });

  test('a name that several authors share offers them all', async () => {
    const ana = bot.telegram.user();
    expect((await ana.ask('/author frank')).labels).toEqual([
      'Frank Herbert · 3 books',
      'Frank McCourt · 1 book',
    ]);
    await ana.tap('Frank McCourt');
    expect(ana.chat.last!.labels).toEqual(['1', '🔔 Tell me of new books']);
  });

  test('a series is in reading order', async () => {
    const series = await bot.telegram.user().ask('/series dune');
    expect(titlesIn(series)).toEqual(['Dune', 'Dune Messiah', 'Children of Dune']);
    expect(series.labels).toEqual(['1', '2', '3', '⬇️ Send the whole series', '🔔 Tell me of new books']);
  });
});

describe('a card', () => {
  // A card waits only briefly for its cover, which a slow machine may not make in time.
  beforeAll(async () => {
    for (const { coverUrl } of (await bot.product.get<any>('/api/books?limit=100')).items) {
      if (coverUrl) await bot.product.get(`${coverUrl}&size=large`);
    }
  });

  test('shows the book and leads to its neighbours', async () => {
    const ana = bot.telegram.user();
    await openBook(ana, 'dune');
    const card = ana.chat.last!;
    expect(card.photo).toBeDefined();
    expect(card.text).toBe(
      'Dune\nFrank Herbert\nDune Chronicles #1 · 1965\n\nA duke’s son inherits a desert planet.',
    );
    expect(card.labels).toEqual([
      '⬇️ EPUB · 2 kB',
      '⬇️ PDF · 1.2 MB',
      'Other formats…',
      'Read next: Dune Messiah',
      'Series: Dune Chronicles',
      'More by Frank Herbert',
      'More like this',
      '☆ Favorite',
      'Share',
      '🔖 Shelf and rating',
      'Add to a list',
    ]);
    await ana.tap(/Read next/, card);
    expect(ana.chat.last!.text).toMatch(/^Dune Messiah\n/);
    await ana.tap(/More by/, card);
    expect(ana.chat.last!.text).toMatch(/^Frank Herbert · 3 books/);
  });

  test('is opened by the link that its Share button passes on', async () => {
    const ana = bot.telegram.user();
    await openBook(ana, 'soledad');
    expect(ana.chat.last!.labels.slice(2)).toEqual([
      'More like this',
      '☆ Favorite',
      'Share',
      '🔖 Shelf and rating',
      'Add to a list',
    ]);
    const share = new URL(ana.chat.last!.buttons.flat().find(({ text }) => text === 'Share')!.url!);
    expect(share.searchParams.get('text')).toBe('Cien años de soledad');
    const payload = new URL(share.searchParams.get('url')!).searchParams.get('start');
    expect((await bot.telegram.user().ask(`/start ${payload}`)).text).toMatch(/^Cien años de soledad\n/);
  });

  test('has its cover uploaded once, and again if Telegram refuses the id', async () => {
    const ana = bot.telegram.user();
    const coverId = async () => {
      await openBook(ana, 'dune');
      return JSON.stringify(ana.chat.last!.photo);
    };
    const first = await coverId();
    expect(await coverId()).toBe(first);
    bot.telegram.forgetFileIds();
    const second = await coverId();
    expect(second).toBeDefined();
    expect(second).not.toBe(first);
    expect(await coverId()).toBe(second);
    expect(bot.newRefusals()).toEqual([expect.stringContaining('wrong file identifier')]);
  });

  test('comes without its cover where photos are refused', async () => {
    const ana = bot.telegram.user();
    const description = 'Bad Request: not enough rights to send photos to the chat';
    bot.telegram.inject({ method: 'sendPhoto', chatId: ana.id, status: 400, description, times: Infinity });
    await openBook(ana, 'dune');
    expect(ana.chat.last!.photo).toBeUndefined();
    expect(ana.chat.last!.labels).toContain('⬇️ EPUB · 2 kB');
  });

  test('shows markup as it was typed', async () => {
    const ana = bot.telegram.user({ first_name: '<i>Ana & {{name}} $t(apology)' });
    expect((await ana.ask('/start')).text).toContain('<i>Ana & {{name}} $t(apology)!');
    await openBook(ana, 'jerry paris');
    expect(ana.chat.last!.text).toContain(`${MARKUP_TITLE}\n<a href="x">Hanna</a> & Co\n<i>Cats`);
    expect(ana.chat.last!.text).toContain('if a < b & c');
  });

  test('cuts an endless title, forty authors and a long synopsis to fit a caption', async () => {
    const ana = bot.telegram.user();
    await openBook(ana, 'interminable');
    const { text, photo } = ana.chat.last!;
    const [title, authors] = text.split('\n');
    expect(photo).toBeDefined();
    expect(LONG_TITLE.startsWith(title!.slice(0, -1))).toBe(true);
    expect(title).toMatch(/…$/);
    expect(authors).toMatch(/^Author 1 .*Author 3 .* \+37$/);
    expect(text).toMatch(/It goes on & on\..*…$/);
  });
});

describe('old buttons', () => {
  test('work after a restart, also for a search too long to fit in them', async () => {
    const ana = bot.telegram.user();
    const short = await ana.ask('almanac');
    const long = await ana.ask(LONG_QUERY);
    await openBook(ana, 'soledad');
    await bot.product.restart();

    await ana.tap(/EPUB/);
    expect((await ana.chat.waitForDocument()).name).toContain('Cien años de soledad');
    await ana.tap('Next ›', short);
    await ana.tap('Next ›', long);
    expect(ana.chat.messages[0]!.text).toContain('6. Almanac');
    expect(ana.chat.messages[1]!.text).toContain(`7. ${LONG_QUERY}`);

    const stored = ana.chat.messages[1]!.buttons.flat().at(-1)!.callback_data!;
    const bea = bot.telegram.user();
    expect((await bea.tapData(stored, await bea.ask('/help'))).text).toContain('no longer works');
  });

  test('work when Telegram no longer has their message', async () => {
    const ana = bot.telegram.user();
    const results = await ana.ask('almanac');
    await openBook(ana, 'soledad');
    const [next, format] = [results.buttons.at(-2)!, ana.chat.last!.buttons[0]!].map(
      ([button]) => button!.callback_data!,
    );
    ana.chat.messages.length = 0;

    await ana.tapData(format!);
    await ana.chat.waitForDocument();
    ana.chat.messages.length = 0;
    await ana.tapData(next!);
    expect(ana.chat.last!.text).toContain('6. Almanac');
    expect(bot.newRefusals()).toEqual([expect.stringContaining('message to edit not found')]);
  });

  test('say that a book has gone', async () => {
    const id = bot.library.add({ title: 'Ephemeral' });
    await bot.product.scan();
    const ana = bot.telegram.user();
    await openBook(ana, 'ephemeral');
    bot.library.remove(id);
    await bot.product.scan();
    for (const label of [/Other formats/, /EPUB/, /Favorite/]) {
      expect(await ana.tap(label)).toMatchObject({
        show_alert: true,
        text: expect.stringMatching(/no longer|not in the library/),
      });
    }
  });

  test('with made-up data are answered, and break nothing', async () => {
    const ana = bot.telegram.user();
    const message = await ana.ask('dune');
    for (const data of [
      'zz',
      'l',
      'l:?:1:x',
      'l:q:1:#x',
      'b',
      'b:%',
      'ln:f:1',
      'bf',
      '!g',
      '!g:x:y',
      '!gs:',
      's',
      'f:x:1',
    ]) {
      expect((await ana.tapData(data, message)).text, data).toMatch(/no longer|not in the library/);
    }
    await ana.tapData('l:q:1e99:dune', message);
    expect(ana.chat.messages).toHaveLength(1);
    expect(bot.newRefusals()).toEqual([expect.stringContaining('not modified')]);
    await ana.tapData('l:q:1:dune:?,no language,x', message);
    expect(ana.chat.last!.text).toBe('No book here fits those filters.');
    await ana.tapData('l:a:0:nobody', message);
    expect(ana.chat.last).toMatchObject({ text: 'Those books are no longer in the library.', labels: [] });
  });
});

// Last, because it may cache any cover, and the tests above count on which are cached.
test('/random offers another', async () => {
  const ana = bot.telegram.user();
  await ana.ask('/random');
  await ana.tap(/Another one/);
  expect(ana.chat.messages.map(({ labels }) => labels[0])).toEqual(
    Array(2).fill(expect.stringContaining('EPUB')),
  );
});
