import { createInstance } from 'i18next';
import { describe, expect, it } from 'vitest';
import { catalogueLoader, formatSize, i18nextOptions, resolveLocale, translator } from '../src';

describe('choosing a language', () => {
  it.each([
    ['pt-br', 'pt'],
    ['es-419', 'es'],
    ['nb', 'no'],
    ['nn-NO', 'no'],
    ['zh', 'zh-Hans'],
    ['zh-CN', 'zh-Hans'],
    ['zh-tw', 'zh-Hant'],
    ['zh-hant', 'zh-Hant'],
    ['zh-Hans-HK', 'zh-Hans'],
    ['DE_at', 'de'],
    ['tlh', 'en'],
    ['constructor', 'en'],
    ['', 'en'],
  ])('serves %j with %s', (tag, locale) => {
    expect(resolveLocale(tag)).toBe(locale);
  });

  it('takes the first wish that it can grant', () => {
    expect(resolveLocale(null, 'tlh', 'fr', 'de')).toBe('fr');
  });
});

describe('messages', () => {
  it("use the language's plural forms and numbers", async () => {
    const [ru, de] = [await translator('ru', 'devices'), await translator('de', 'devices')];
    expect([1, 3, 11, 21].map((count) => ru('books', { count }))).toEqual([
      '1 книга',
      '3 книги',
      '11 книг',
      '21 книга',
    ]);
    expect(de('books', { count: 150_000 })).toBe('150.000 Bücher');
    expect(
      [formatSize(1_250_000, 'de'), formatSize(999_700, 'en'), formatSize(3, 'en')].map((size) =>
        size.replace(/\s/, ' '),
      ),
    ).toEqual(['1,3 MB', '1 MB', '1 kB']);
  });

  it('keep what is put into them as it is', async () => {
    const query = '{{name}} $t(books_other) <b>$&';
    expect((await translator('en', 'devices'))('resultsFor', { query })).toBe(`Results for “${query}”`);
  });

  it('are English where a catalogue or a key is missing or empty', async () => {
    const i18n = createInstance().use(catalogueLoader);
    await i18n.init({ ...i18nextOptions, lng: 'ja', ns: ['devices', 'panel'] });
    i18n.addResource('ja', 'devices', 'lists.new', '');
    expect(i18n.t('devices:lists.new')).toBe('New books');
    expect(i18n.t('panel:title')).toBe((await translator('en', 'panel'))('title'));
  });
});
