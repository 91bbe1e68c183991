import { join } from 'node:path';
import { RunningProgram } from '@anaquel/fixtures';
import type { Product } from '../../src';

const BIN = join(import.meta.dirname, '../../../server/bin/anaquel.cjs');

/** Runs a command as someone whom permissions bind. As root, that means giving up root's powers. */
export function runUnprivileged(product: Product, ...args: string[]) {
  const drop = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : [];
  const [file, ...rest] = [...drop, process.execPath, BIN, ...args];
  return new RunningProgram(file!, rest, {
    cwd: product.dataDir,
    env: { PATH: process.env.PATH, ...product.env },
  }).exited;
}
