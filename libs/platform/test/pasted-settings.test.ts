import { expect, it } from 'vitest';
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
