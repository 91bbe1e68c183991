import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LOCALES } from '../src';

const FOLDER = join(import.meta.dirname, '../src/locales');
const PLURAL = /_(zero|one|two|few|many|other)$/;
const NAMESPACES = readdirSync(join(FOLDER, 'en')).map((file) => basename(file, '.json'));

/** Telegram's limits, for the messages that are not cut to fit. */
const LIMITS: [key: RegExp, characters: number][] = [
  [/(^|\.)commands?(\.|$)/, 256],
  [/^refus(al|ed)\./, 200],
  [/./, 1024],
];

function flattened(tree: object, prefix = ''): [string, string][] {
  return Object.entries(tree).flatMap(([name, value]): [string, string][] =>
    typeof value === 'string' ? [[prefix + name, value]] : flattened(value, `${prefix}${name}.`),
  );
}

const read = (locale: string, namespace: string) =>
  new Map(flattened(JSON.parse(readFileSync(join(FOLDER, locale, `${namespace}.json`), 'utf8'))));
const found = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))].sort();
const placeholders = (text: string) => found(text, /\{\{.*?\}\}/g);
/** Commands, and the names of settings, which people must type as they are. */
const literals = (text: string) => found(text, /(?<![a-z/}])\/[a-z]{3,}|[A-Z]+_[A-Z_]+/g);

it('has a folder of catalogues for each locale', () => {
  expect(readdirSync(FOLDER).sort()).toEqual(LOCALES.toSorted());
});

describe.each(LOCALES)('%s', (locale) => {
  const rules = new Intl.PluralRules(locale);

  /** A form that stands for a single number, such as English `one`, may spell that number out. */
  const isOneNumber = (category: string) =>
    Array.from({ length: 202 }, (_, number) => rules.select(number)).filter((other) => other === category)
      .length === 1;

  it.each(NAMESPACES)('%s has every message, in every plural form, as plain text that fits', (namespace) => {
    const english = read('en', namespace);
    const own = read(locale, namespace);
    const wanted = [...english.keys()].flatMap((key) =>
      PLURAL.test(key)
        ? rules.resolvedOptions().pluralCategories.map((form) => key.replace(PLURAL, `_${form}`))
        : key,
    );
    expect([...own.keys()].sort()).toEqual([...new Set(wanted)].sort());

    for (const [key, text] of own) {
      const source = english.get(key.replace(PLURAL, '_other'))!;
      const mayOmitCount = isOneNumber(PLURAL.exec(key)?.[1] ?? '');
      const needed = (message: string) =>
        placeholders(message).filter((name) => !(mayOmitCount && name.startsWith('{{count')));
      expect.soft(needed(text), key).toEqual(needed(source));
      expect.soft(literals(text), key).toEqual(literals(source));
      expect.soft(text.trim(), key).not.toBe('');
      expect.soft(text, key).not.toMatch(/<\/?\w|&\w+;|\*\*|\$t\(/);
      expect
        .soft([...text].length, key)
        .toBeLessThanOrEqual(LIMITS.find(([pattern]) => pattern.test(key))![1]);
    }
  });

  it.skipIf(locale === 'en')('is translated, not copied', () => {
    const same = NAMESPACES.flatMap((namespace) => {
      const english = read('en', namespace);
      return [...read(locale, namespace)].filter(
        ([key, text]) => text === english.get(key) && /[a-z]+ [a-z]+ [a-z]/.test(text),
      );
    });
    expect(same).toEqual([]);
  });
});
