import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { RunningProgram, tempFolder } from '@anaquel/fixtures';
import { expect, it, onTestFinished } from 'vitest';

/** A checkout whose `npm` and build only note that they ran. */
function checkout(installedPackage: string) {
  const { path, remove } = tempFolder();
  onTestFinished(remove);
  for (const folder of ['apps/mini-app', 'libs', 'bin', `node_modules/${installedPackage}`]) {
    mkdirSync(join(path, folder), { recursive: true });
  }
  cpSync(join(import.meta.dirname, '../../../server/tools'), join(path, 'apps/server/tools'), {
    recursive: true,
  });
  for (const file of ['package.json', 'package-lock.json', 'tsconfig.base.json']) {
    writeFileSync(join(path, file), '{"type":"module"}');
  }
  writeFileSync(join(path, 'bin/npm'), '#!/bin/sh\necho "npm $1 $2" >> steps', { mode: 0o755 });
  writeFileSync(
    join(path, 'apps/server/tools/build.js'),
    "(await import('node:fs')).appendFileSync('steps', 'build')",
  );
  return path;
}

it.each([
  ['builds', 'rolldown', 'build'],
  ['first adds what NODE_ENV=production left out', 'sharp', 'npm ci --include=dev\nbuild'],
])('setting up after `npm ci` %s', async (_, installedPackage, steps) => {
  const cwd = checkout(installedPackage);
  const env = { npm_command: 'ci', PATH: [join(cwd, 'bin'), dirname(process.execPath)].join(delimiter) };
  const { code } = await new RunningProgram(process.execPath, ['apps/server/tools/set-up.js'], { cwd, env })
    .exited;
  expect(code).toBe(0);
  expect(readFileSync(join(cwd, 'steps'), 'utf8')).toBe(steps);
});
