import { join } from 'node:path';
import { type ProgramResult, RunningProgram, tempFolder } from '@anaquel/fixtures';
import { isLoopback } from '../loopback';

declare const BUILD_DIR: string;

const hoursPastNoon = new Date().getUTCHours() - 12;
/** Quotas and daily totals begin again at the server's midnight, so it runs where that is half a day away. */
let timeZone = `Etc/GMT${hoursPastNoon < 0 ? '' : '+'}${hoursPastNoon}`;

/** For data folders that are kept between runs: in another zone, a Calibre library is read again. */
export function fixTimeZone(zone: string): void {
  timeZone = zone;
}

/** `undefined` leaves a variable unset. */
export type Environment = Record<string, string | undefined>;

export interface CommandOptions {
  env?: Environment;
  /** An empty folder by default, so that no `.env` is read. */
  cwd?: string;
  /** The file that `node` runs; this checkout's by default. */
  bin?: string;
}

/** Starts `anaquel` with none of the developer's settings and an empty home folder. */
export function spawnAnaquel(args: string[], { env = {}, cwd, bin }: CommandOptions = {}): RunningProgram {
  if (env['TELEGRAM_BOT_TOKEN'] && !isLoopback(env['TELEGRAM_API_ROOT'])) {
    throw new Error('A bot token needs a TELEGRAM_API_ROOT on loopback: tests never call Telegram.');
  }
  const home = tempFolder();
  const program = new RunningProgram(
    process.execPath,
    [bin ?? join(BUILD_DIR, '../apps/server/bin/anaquel.cjs'), ...args],
    { cwd: cwd ?? home.path, env: { PATH: process.env['PATH'], HOME: home.path, TZ: timeZone, ...env } },
  );
  void program.exited.then(() => home.remove());
  return program;
}

export function runAnaquel(args: string[], options?: CommandOptions): Promise<ProgramResult> {
  return spawnAnaquel(args, options).exited;
}
