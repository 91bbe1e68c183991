import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { translator } from '../src';

const ENGLISH = join(import.meta.dirname, '../src/locales/en');

// Every other locale is held to the placeholders of English.
it.each(readdirSync(ENGLISH))('%s formats each placeholder that holds a number', (file) => {
  const text = readFileSync(join(ENGLISH, file), 'utf8');
  const numbers = new Set([
    'count',
    'days',
    'hits',
    'index',
    'maxUses',
    'number',
    'position',
    'total',
    'uses',
  ]);
  expect(text.match(/(?<=\{\{)\w+(?=\}\})/g)?.filter((name) => numbers.has(name)) ?? []).toEqual([]);
});

it("writes numbers in the reader's digits and grouping", async () => {
  expect((await translator('de', 'access'))('quota.books', { count: 10_000 })).toContain('10.000');
  expect((await translator('fa', 'access'))('invite.name', { count: 25, date: '' })).toContain('۲۵');
  expect((await translator('fa', 'delivery'))('progress.waiting', { title: '', position: 3 })).toContain('۳');
});
