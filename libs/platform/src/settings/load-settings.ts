import { readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { parseSettings, type Settings } from './settings';

/** Reads `.env` in the working folder. The environment wins over it, and `overrides` over both. */
export function loadSettings(overrides: Record<string, string> = {}): Settings {
  if (statSync('.env', { throwIfNoEntry: false })?.isFile()) {
    const bytes = readFileSync('.env');
    // PowerShell's `>` writes UTF-16.
    const fromFile = parse(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes));
    // Into the environment, so that `TZ` takes effect too.
    for (const [name, value] of Object.entries(fromFile)) process.env[name] ||= value;
  }
  return parseSettings({ ...process.env, ...overrides });
}
