import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { tempFolder } from '@anaquel/fixtures';
import { expect, it, onTestFinished } from 'vitest';
import { parseSettings } from '../src';

it.each(['“123:abc”', '‘123:abc’', ' "123:abc" '])('takes a token pasted as %s', (TELEGRAM_BOT_TOKEN) => {
  expect(parseSettings({ TELEGRAM_BOT_TOKEN }).TELEGRAM_BOT_TOKEN).toBe('123:abc');
});

it.each(['/webhook', '/books/', '/?a=b', '/#login=code'])('refuses a PUBLIC_URL that ends in %s', (rest) => {
  expect(() => parseSettings({ PUBLIC_URL: `https://books.example.org${rest}` })).toThrow(
    /^PUBLIC_URL must have nothing after the host/,
  );
});

it('keeps the port of a PUBLIC_URL, and asks for a missing scheme', () => {
  expect(parseSettings({ PUBLIC_URL: 'https://books.example.org:8443/' }).PUBLIC_URL).toBe(
    'https://books.example.org:8443',
  );
  expect(() => parseSettings({ PUBLIC_URL: 'books.example.org' })).toThrow(
    /^PUBLIC_URL must be a full address/,
  );
});

it.each(['k7', 'fifteen-letters', 'passwordpassword', 'x'.repeat(40), '1234567890123456'])(
  'refuses %s as the admin token',
  (ADMIN_TOKEN) => expect(() => parseSettings({ ADMIN_TOKEN })).toThrow(/^ADMIN_TOKEN could be guessed/),
);

it.each(['$HOME/anaquel', '${HOME}/anaquel', '~/anaquel'])('finds the home folder in %s', (DATA_DIR) => {
  expect(parseSettings({ DATA_DIR }).DATA_DIR).toBe(join(homedir(), 'anaquel'));
});

it('makes no folder named after a variable, but keeps one that exists', () => {
  expect(() => parseSettings({ DATA_DIR: '$HOEM/anaquel' })).toThrow(/^DATA_DIR names a variable/);
  const temp = tempFolder();
  onTestFinished(temp.remove);
  const DATA_DIR = join(temp.path, '$HOME');
  mkdirSync(DATA_DIR);
  expect(parseSettings({ DATA_DIR }).DATA_DIR).toBe(DATA_DIR);
});

it('writes no backup in a library', () => {
  expect(() => parseSettings({ LIBRARY_PATH: '/books', BACKUP_DIR: '/books/saved' })).toThrow(/^BACKUP_DIR/);
  expect(parseSettings({ LIBRARY_PATH: '/books', BACKUP_DIR: '/books-saved' }).BACKUP_DIR).toBe(
    '/books-saved',
  );
});
