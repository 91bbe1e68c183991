import { expect, it, onTestFinished, vi } from 'vitest';
import { GuessLimit } from '../src/ink/guess-limit';

it('lets a device try again after a minute, though the clock was set back an hour', () => {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const limit = new GuessLimit();
  for (let miss = 0; miss < 5; miss++) limit.recordMiss('kobo');
  expect(limit.allows('kobo')).toBe(false);
  vi.setSystemTime(Date.now() - 3_600_000);
  vi.advanceTimersByTime(61_000);
  expect(limit.allows('kobo')).toBe(true);
});
