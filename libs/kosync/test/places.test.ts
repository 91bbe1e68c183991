import { describe, expect, it } from 'vitest';
import { parseXPointer, toXPointer } from '../src/places/xpointer';

describe("KOReader's XPointers", () => {
  it.each([
    ['/body/DocFragment[4]/body/div/p[12]/text().37', 3, '/div[1]/p[12]'],
    ['/body[1]/DocFragment[4]/body[1]/p[2]/text()[3].0', 3, '/p[2]'],
    ['/body/DocFragment/body/h1.0', 0, '/h1[1]'],
    ['/body/DocFragment[51]/body/span/br.0', 50, '/span[1]/br[1]'],
    ['/body/DocFragment[2].0', 1, ''],
    ['/body/DocFragment[2]/body/div[2]/autoBoxing[3]/span/text().1', 1, '/div[2]'],
    ['/FictionBook/body/section[2]/p/text().2', 0, '/FictionBook[1]/body[1]/section[2]/p[1]'],
  ])('reads %s', (pointer, section, path) => {
    expect(parseXPointer(pointer)).toEqual({ section, path });
    expect(parseXPointer(toXPointer({ section, path }))).toEqual({ section, path });
  });

  it.each(['', '12', '/html/body/p[4]', '/body/DocFragment[0]/body'])('makes nothing of "%s"', (pointer) => {
    expect(parseXPointer(pointer)).toBeNull();
  });

  it('hands over only the steps that KOReader can follow', () => {
    expect(toXPointer({ section: 0, path: '/div[1]/p[0]/b[1]' })).toBe('/body/DocFragment[1]/body/div[1]');
  });
});
