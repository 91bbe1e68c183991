import { expect, it } from 'vitest';
import { groundFor, isDark } from '../src/host/colors';

it('leaves a colour with enough contrast as it is', () => {
  expect(groundFor('#ffffff', '#1f3d5c')).toBe('rgb(31 61 92)');
  expect(groundFor('#000000', '#ffffff')).toBe('rgb(255 255 255)');
});

it('ends at black for a text that no ground can set off', () => {
  expect(groundFor('#777777', '#808080')).toBe('rgb(0 0 0)');
});

it('tells dark from light', () => {
  expect(['#000000', '#17212b', '#efeff4', '#ffffff'].map(isDark)).toEqual([true, true, false, false]);
});
