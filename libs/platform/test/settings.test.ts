import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseSettings } from '../src';

describe('settings', () => {
  it('defaults to a private server on loopback that polls', () => {
    expect(parseSettings({})).toMatchObject({
      HOST: '127.0.0.1',
      PORT: 3000,
      ACCESS: 'private',
      TELEGRAM_UPDATES: 'polling',
      LIBRARY_PATH: [],
      ADMIN_IDS: [],
    });
  });

  it('takes values as people paste them', () => {
    const settings = parseSettings({
      TELEGRAM_BOT_TOKEN: ' "12345:abc-DEF" ',
      PUBLIC_URL: 'https://books.example.org/',
      LIBRARY_PATH: ['~/My Books', '/srv/comics'].join(delimiter),
      ADMIN_IDS: '1, 22,',
      REDIS_URL: '',
    });
    expect(settings).toMatchObject({
      TELEGRAM_BOT_TOKEN: '12345:abc-DEF',
      PUBLIC_URL: 'https://books.example.org',
      TELEGRAM_UPDATES: 'webhook',
      LIBRARY_PATH: [join(homedir(), 'My Books'), '/srv/comics'],
      ADMIN_IDS: [1, 22],
      REDIS_URL: undefined,
    });
  });

  it.each([
    ['PORT', 'eighty'],
    ['TELEGRAM_BOT_TOKEN', 'half-a-secret'],
    ['ADMIN_IDS', '@ana'],
    ['PUBLIC_URL', 'books.internal'],
    ['PUBLIC_URL', 'http://books.internal'],
    ['REDIS_URL', 'localhost:1'],
    ['ACCESS', 'open'],
  ])('names %s, and not its value, when it is %s', (name, value) => {
    const parse = () => parseSettings({ [name]: value });
    expect(parse).toThrow(new RegExp(`^${name} must`));
    expect(parse).not.toThrow(value);
  });
});
