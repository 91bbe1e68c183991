import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { FakeTelegram, startProduct } from '../../src';
import type { Bench } from '../bench';
import { printTable, type TableRow, timeTurns } from '../measure';

const RUNS = 3;

export async function run(bench: Bench): Promise<void> {
  const telegram = await FakeTelegram.start();
  const product = await startProduct({
    libraries: [await bench.library()],
    dataDir: await bench.indexedData(),
    telegram,
    admins: [telegram.user()],
    scanned: true,
  });
  const backup = join(bench.scratch, 'backup');
  const time = (command: string, ...args: string[]): Promise<TableRow> =>
    timeTurns(`anaquel ${command}`, RUNS, async () => {
      if (command === 'backup') rmSync(backup, { force: true });
      const { code, output } = await product.run([command, ...args]);
      if (code !== 0) throw new Error(`anaquel ${command} ended with ${code}:\n${output}`);
    });
  try {
    printTable('Commands, beside a running server', [
      await time('--help'),
      await time('login-link'),
      await time('scan'),
      await time('doctor'),
      await time('backup', backup),
    ]);
    await product.stop();
    printTable('Commands, with no server', [await time('scan'), await time('restore', backup)]);
  } finally {
    await product.close();
    await telegram.close();
  }
}
