// Installs and builds, each only when its inputs changed. Runs before any dependency exists.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../../..');

/**
 * @param {string} title
 * @param {string} command
 * @param {string} stampPath
 * @param {string[]} inputs
 */
function runWhenChanged(title, command, stampPath, inputs) {
  // Native addons are compiled for one Node version.
  const hash = createHash('sha256').update(process.versions.modules);
  for (const input of inputs) hash.update(input).update(readFileSync(join(root, input)));
  const stamp = hash.digest('hex');
  const stampFile = join(root, stampPath);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  console.error(title);
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stampFile, stamp);
}

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => statSync(join(root, path)).isFile())
    .sort();
}

runWhenChanged('Installing dependencies…', 'npm ci --include=dev', 'node_modules/.installed', [
  'package-lock.json',
]);
runWhenChanged('Building…', 'npm run --silent build', 'dist/.built', [
  'package.json',
  'package-lock.json',
  ...['apps/server', 'apps/mini-app', 'libs'].flatMap(filesIn),
]);
