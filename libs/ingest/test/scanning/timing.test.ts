import { mkdirSync } from 'node:fs';
import { CalibreLibrary } from '@anaquel/fixtures';
import { parseSettings } from '@anaquel/platform';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LibraryMonitor } from '../../src/libraries/library-monitor';
import { LibraryRegistry } from '../../src/libraries/library-registry';
import { NOTHING_NEW } from '../../src/scan/protocol';
import { Ingest, numbered } from './harness';

test('changes are noticed after the clock is set back', async () => {
  const ingest = new Ingest();
  const library = CalibreLibrary.create(ingest.path('library'), numbered(1));
  await ingest.start(['library']);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 3_600_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  library.add({ title: 'Added' });
  await expect.poll(() => ingest.titles).toContain('Added');
});

test.each([true, false])(
  'another time zone reads only the books dated around New Year (Calibre: %s)',
  async (database) => {
    const ingest = new Ingest();
    onTestFinished(() => void vi.unstubAllEnvs());
    const books = [...numbered(3), { title: 'Eve', pubdate: '1999-12-31 23:00:00+00:00' }];
    CalibreLibrary.create(ingest.path('library'), books, { database });
    vi.stubEnv('TZ', 'UTC');
    expect((await ingest.start(['library'])).book('Eve').year).toBe(1999);
    vi.stubEnv('TZ', 'Europe/Madrid');
    expect((await ingest.start()).book('Eve').year).toBe(2000);
    expect(ingest.library.lastScan).toMatchObject({ changed: 1 });
  },
);

test('of too many folders the top ones are watched, and all are walked on a schedule that leaves the server idle', async () => {
  const ingest = new Ingest();
  for (let index = 0; index <= 4000; index++)
    mkdirSync(ingest.path('books/a', `${index}`), { recursive: true });
  await ingest.start(['books']);
  expect(ingest.library.watching).toBe('too-large');
  ingest.write({ 'books/a/new/Late.txt': 'x' });
  await expect.poll(() => ingest.titles).toEqual(['Late']);

  const [library] = ingest.get(LibraryRegistry).all();
  await ingest.stop();
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const scan = vi.fn();
  const walkMs = 5000;
  const monitor = new LibraryMonitor(library!, parseSettings({ LIBRARY_POLL_SECONDS: '86400' }), scan);
  monitor.scanEnded({ ...NOTHING_NEW, walkMs });
  vi.advanceTimersByTime(walkMs * 1000);
  expect(scan).not.toHaveBeenCalled();
  vi.advanceTimersByTime(walkMs * 1000);
  expect(scan).toHaveBeenCalledOnce();
});
