import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SETTING_NAMES } from '../src';

const read = (file: string) => readFileSync(join(import.meta.dirname, '../../..', file), 'utf8');
const namesIn = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name]) => name);
const distinct = (names: unknown[]) => [...new Set(names)].sort();

describe('the documented settings', () => {
  const ofCompose = ['COMPOSE_PROFILES', ...namesIn(read('docker-compose.yml'), /\$\{(\w+)/g)];

  it.each([
    ['.env.example', /^# (\w+)=/gm],
    ['docs/configuration.md', /^\| `([A-Z_]+)` /gm],
  ])('in %s are exactly those that Anaquel and Compose read', (file, pattern) => {
    expect(distinct(namesIn(read(file), pattern))).toEqual(distinct([...SETTING_NAMES, ...ofCompose]));
  });
});
