import { readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { libraryFolders } from './library-settings';
import { parseSettings, type Settings } from './settings';

/** As in a shell and in Compose, a `#` inside a word starts no comment. dotenv would cut a password there. */
function parseEnvFile(text: string): [string, string][] {
  const values = parse(text.replace(/(?<=[^\s"'`])#/g, '\0'));
  return Object.entries(values).map(([name, value]) => [name, value.replaceAll('\0', '#')]);
}

/**
 * Reads `.env` in the working folder; the environment wins over it.
 * Any `libraries` replace LIBRARY_PATH, and their names may hold its separator.
 */
export function loadSettings(libraries: string[] = []): Settings {
  if (statSync('.env', { throwIfNoEntry: false })?.isFile()) {
    const bytes = readFileSync('.env');
    // PowerShell's `>` writes UTF-16.
    const fromFile = parseEnvFile(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes));
    // Into the environment, so that `TZ` takes effect too.
    for (const [name, value] of fromFile) process.env[name] ||= value;
  }
  const settings = parseSettings(process.env);
  return libraries.length > 0 ? { ...settings, LIBRARY_PATH: libraryFolders(libraries) } : settings;
}
