import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';

const ROOT = join(import.meta.dirname, '../../../..');

const pagesIn = (folder: string) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

const matchesIn = (page: string, pattern: RegExp) =>
  [...readFileSync(join(ROOT, page), 'utf8').matchAll(pattern)].map(([, found = '']) => found);

const linksIn = (page: string) => matchesIn(page, /\]\((?!https:)([^)]+)\)/g);

/** As GitHub makes them. */
const anchorsIn = (page: string) =>
  matchesIn(page, /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

function isBroken(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsIn(target).includes(anchor));
}

describe('the manual', () => {
  it.each([...pagesIn('.'), ...pagesIn('docs')])('has no broken link in %s', (page) => {
    expect(linksIn(page).filter((link) => isBroken(page, link))).toEqual([]);
  });

  it('has every page listed in the README', () => {
    expect(linksIn('README.md').map((link) => join(link))).toEqual(expect.arrayContaining(pagesIn('docs')));
  });
});
