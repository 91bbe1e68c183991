import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { normalizeMetadata, type RawMetadata } from '../src/metadata';

const read = (raw: RawMetadata) => normalizeMetadata(raw, 'File name');

afterEach(() => void vi.unstubAllEnvs());

describe('fields', () => {
  it.each([
    ['spa', 'es'],
    ['fre', 'fr'],
    ['fra', 'fr'],
    ['pt_BR', 'pt-BR'],
    ['English', 'en'],
    ['español', 'es'],
    ['Deutsch', 'de'],
    [' EN-us ', 'en-US'],
    ['zh-Hant', 'zh-Hant'],
    ['grc', 'grc'],
    ['en, fr', 'en'],
    ['und', null],
    ['xx', null],
    ['x-unknown', null],
    ['Unknown', null],
  ])('language %s is %s', (language, expected) => expect(read({ language }).language).toBe(expected));

  it.each([
    ['Europe/Madrid', '0101-01-01 00:00:00+00:00', null],
    ['America/Lima', '0101-01-01T00:00:00+00:00', null],
    ['Europe/Madrid', '1605-01-16T00:00:00+00:00', 1605],
    ['Europe/Madrid', '1604-12-31 23:00:00+00:00', 1605],
    ['Europe/Madrid', '1966-12-31 23:00:00.000123+00:00', 1967],
    ['UTC', '1966-12-31T23:00:00Z', 1966],
    ['America/Lima', '2000-01-01T02:00:00+00:00', 1999],
    ['America/Lima', '2000-01-01', 2000],
    ['UTC', 'March 1851', 1851],
    ['UTC', '2020-13-45', null],
    ['UTC', 'soon', null],
  ])('in %s, %s is the year %s', (zone, date, expected) => {
    vi.stubEnv('TZ', zone);
    expect(read({ date }).year).toBe(expected);
  });

  it('drops the unknown author in any language, and never splits a name', () => {
    const authors = [
      'Unknown',
      'Desconocido',
      'Неизвестный',
      '未知',
      'King, Martin Luther, Jr.',
      ' Ana  Ruiz',
      'ana ruiz',
    ];
    expect(read({ authors }).authors).toEqual(['King, Martin Luther, Jr.', 'Ana Ruiz']);
  });

  it.each([
    [0, 0],
    ['0', 0],
    [12.5, 12.5],
    ['1,5', 1.5],
    ['', null],
    ['first', null],
    [NaN, null],
  ])('series index %s is %s', (seriesIndex, index) =>
    expect(read({ series: 'S', seriesIndex }).series).toEqual({ name: 'S', index }),
  );

  it.each([
    [
      '<div><p>One &amp;\n two.</p><p>Caf&eacute;<br>bar</p><script>x("<p>")</script></div>',
      'One & two.\n\nCafé\nbar',
    ],
    ['&lt;p&gt;One &amp;amp; two.&lt;/p&gt;&lt;p&gt;Three&lt;/p&gt;', 'One & two.\n\nThree'],
    ['<p>&amp;lt;b&amp;gt;Bold&amp;lt;/b&amp;gt;</p>', 'Bold'],
    ['<p>The &lt;div&gt; tag, and a < b</p>', 'The <div> tag, and a < b'],
    ['vector<int> at AT&T\r\n\r\nNext', 'vector<int> at AT&T\n\nNext'],
    ['<p>&nbsp;</p>', null],
  ])('description %j', (description, expected) => expect(read({ description }).description).toBe(expected));

  it('keeps the good identifiers and drops the rest', () => {
    const identifiers: [string, string][] = [
      ['ISBN', 'none'],
      ['', 'urn:isbn:978-0-00-000000-2'],
      ['uuid', '1'],
      ['', 'doi:10.1/x'],
      ['google', 'x'.repeat(999)],
      ['__proto__', 'x'],
    ];
    expect(read({ identifiers }).identifiers).toEqual({ isbn: '9780000000002', doi: '10.1/x' });
  });

  it('cuts what is too long between characters', () => {
    const book = read({
      title: '😀'.repeat(900),
      description: `${'<b>'.repeat(99)}${'word '.repeat(1e6)}</b>`,
    });
    expect(book.title).toBe(`${'😀'.repeat(499)}…`);
    expect(book.description?.length).toBeLessThanOrEqual(20_000);
  });

  it('gives clean text for any input', () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
    const raw = fc.record({
      title: text,
      language: text,
      date: text,
      description: text,
      authors: fc.array(text),
    });
    fc.assert(
      fc.property(raw, (fields) => {
        const book = read(fields);
        for (const line of [book.title, ...book.authors])
          expect(line).toMatch(/^(?!\s)[^\p{Cc}\p{Cs}]+(?<!\s)$/u);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
