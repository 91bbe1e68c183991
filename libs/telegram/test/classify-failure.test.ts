import { TelegramError } from 'telegraf';
import { expect, test } from 'vitest';
import { classifyFailure } from '../src';

test('JSON from some other server is named as such', () => {
  expect(classifyFailure(new TelegramError({ status: 404 } as never))).toEqual({
    kind: 'unreachable',
    detail: 'what answers there is not a Bot API server',
  });
});
