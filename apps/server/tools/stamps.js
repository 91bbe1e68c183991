// Records what was installed and built from, so that neither is done twice. Needs no dependency.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const dist = join(root, 'dist');

/** @param {string} folder */
function sourcesIn(folder) {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => !/[\\/](test|fixtures)[\\/]/.test(path) && statSync(join(root, path)).isFile())
    .sort();
}

/**
 * @param {string} file
 * @param {string} salt
 * @param {() => string[]} inputs
 */
function stamp(file, salt, inputs) {
  const current = () => {
    const hash = createHash('sha256').update(salt);
    for (const input of inputs()) hash.update(input).update(readFileSync(join(root, input)));
    return hash.digest('hex');
  };
  return {
    isFresh: () => existsSync(file) && readFileSync(file, 'utf8') === current(),
    write: () => writeFileSync(file, current()),
    clear: () => rmSync(file, { force: true }),
  };
}

// Native addons are compiled for one Node version.
export const installed = stamp(join(root, 'node_modules/.installed'), process.versions.modules, () => [
  'package-lock.json',
]);

export const built = stamp(join(dist, '.built'), process.env['ANAQUEL_READABLE_BUILD'] ?? '', () => [
  'package.json',
  'package-lock.json',
  'tsconfig.base.json',
  ...['apps/server', 'apps/mini-app', 'libs'].flatMap(sourcesIn),
]);
