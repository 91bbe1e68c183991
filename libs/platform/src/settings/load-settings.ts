import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { parseSettings, type Settings } from './settings';

/** Reads `.env` in the working folder. The environment wins over it, and `overrides` over both. */
export function loadSettings(overrides: Record<string, string> = {}): Settings {
  if (existsSync('.env')) {
    const fromFile = parseEnv(new TextDecoder().decode(readFileSync('.env')));
    // Into the environment, so that `TZ` takes effect too.
    for (const [name, value] of Object.entries(fromFile)) process.env[name] ??= value as string;
  }
  return parseSettings({ ...process.env, ...overrides });
}
