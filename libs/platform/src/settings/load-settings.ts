import { readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { libraryFolders } from './library-settings';
import { parseSettings, type Settings } from './settings';

/**
 * Reads `.env` in the working folder; the environment wins over it.
 * Any `libraries` replace LIBRARY_PATH, and their names may hold its separator.
 */
export function loadSettings(libraries: string[] = []): Settings {
  if (statSync('.env', { throwIfNoEntry: false })?.isFile()) {
    const bytes = readFileSync('.env');
    // PowerShell's `>` writes UTF-16.
    const fromFile = parse(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes));
    // Into the environment, so that `TZ` takes effect too.
    for (const [name, value] of Object.entries(fromFile)) process.env[name] ||= value;
  }
  const settings = parseSettings(process.env);
  return libraries.length > 0 ? { ...settings, LIBRARY_PATH: libraryFolders(libraries) } : settings;
}
