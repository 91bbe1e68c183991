import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { describe, expect, test } from 'vitest';
import { Button, decodeFields } from '../src/messages/button';
import { parseCommand } from '../src/messages/commands';
import { bold, cut, italic, lines, paragraphs, quote, toHtml } from '../src/messages/text';

const seeded = { seed: 6, numRuns: 300 };
const awkward = fc.string({
  unit: fc.constantFrom(
    'a',
    ' ',
    '<',
    '>',
    '&',
    '"',
    '<b>',
    '&amp;',
    '_',
    '%',
    ':',
    '%3A',
    '书',
    '😀',
    '👨‍👩‍👧',
    'e\u0301',
  ),
  maxLength: 40,
});

function parse(html: string) {
  const parsed = { text: '', tags: [] as string[] };
  new Parser({ ontext: (text) => (parsed.text += text), onopentag: (name) => parsed.tags.push(name) }).end(
    html,
  );
  return parsed;
}

describe('text', () => {
  test('strings stay text inside any markup', () => {
    fc.assert(
      fc.property(awkward, awkward, (a, b) => {
        const html = toHtml([bold(`[${a}`), quote(italic(`${b}]`))], 4096);
        expect(parse(html)).toEqual({ text: `[${a}${b}]`, tags: ['b', 'blockquote', 'i'] });
      }),
      seeded,
    );
  });

  test('a text over the limit keeps its beginning and ends in an ellipsis', () => {
    fc.assert(
      fc.property(awkward, awkward, awkward, fc.integer({ min: 1, max: 120 }), (a, b, c, limit) => {
        const { text } = parse(toHtml([bold(a), b, quote(c)], limit));
        const whole = a + b + c;
        if (whole.length <= limit) return void expect(text).toBe(whole);
        expect(text.length).toBeLessThanOrEqual(limit);
        expect(text.at(-1)).toBe('…');
        expect(whole.startsWith(text.slice(0, -1))).toBe(true);
        expect(text).not.toMatch(/\p{Surrogate}/u);
      }),
      seeded,
    );
  });

  test('a cut never splits what people see as one character', () => {
    expect(cut('ab👨‍👩‍👧cd', 8)).toBe('ab…');
    expect(cut('cafe\u0301s y té', 5)).toBe('caf…');
    expect(cut('exact', 5)).toBe('exact');
  });

  test('absent parts leave no blank lines', () => {
    expect(toHtml(paragraphs(lines('a', '', null, 'b'), lines(false, ''), 'c'), 100)).toBe('a\nb\n\nc');
  });
});

describe('buttons', () => {
  const button = new Button('x');

  test('fields come back as they went in, or the button is refused', () => {
    fc.assert(
      fc.property(fc.array(awkward, { maxLength: 3 }), (fields) => {
        if (!button.fits(...fields))
          return void expect(() => button.with('label', ...fields)).toThrow('64 bytes');
        const { callback_data: data } = button.with('label', ...fields) as { callback_data: string };
        expect(Buffer.byteLength(data)).toBeLessThanOrEqual(64);
        expect(decodeFields(button.trigger.exec(data)![1])).toEqual(fields);
      }),
      seeded,
    );
  });

  test('two kinds cannot share a name', () => expect(() => new Button('x')).toThrow('named x'));

  test.each(['xy:1', '!x:1', ''])('%j is not its data', (data) =>
    expect(button.trigger.exec(data)).toBeNull(),
  );
});

test.each([
  ['/Search@AnaquelBot  cien\naños ', { name: 'search', addressee: 'AnaquelBot', argument: 'cien\naños' }],
  ['/new', { name: 'new', addressee: undefined, argument: '' }],
  ['/dev/null explained', null],
  ['either/or', null],
])('%j as a command', (text, expected) => expect(parseCommand(text)).toEqual(expected));
