// Installs and builds, each only when its inputs changed. Runs before any dependency exists.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { built, installed, root } from './stamps.js';

/**
 * @param {string} title
 * @param {string} command
 */
function run(title, command) {
  console.error(title);
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * While it prepares a global install from git, npm leaves a link to its temporary clone where the package
 * should go, and then unpacks through it. Its second run of `prepare` is the last moment to undo that.
 */
function unlinkTemporaryClone() {
  const { npm_config_global, npm_config_global_prefix = '', _PACOTE_NO_PREPARE_: isFirstRun } = process.env;
  if (npm_config_global !== 'true' || isFirstRun || !root.includes('git-clone')) return;
  const place = join(
    npm_config_global_prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules/anaquel',
  );
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  rmSync(place);
  mkdirSync(place);
}

if (process.versions.node.localeCompare('20.19', 'en', { numeric: true }) < 0) {
  console.error(`Anaquel needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

// npm runs this as `prepare` when it has just installed, which is also how a git URL gets built.
// For a global install, it does so without having installed the dependencies.
const isInstalling = /^(ci|install)$/.test(process.env['npm_command'] ?? '');
if (isInstalling && existsSync(join(root, 'node_modules/rolldown'))) installed.write();
if (!installed.isFresh()) {
  run('Installing dependencies…', 'npm ci --include=dev --no-audit --no-fund --dry-run=false --global=false');
  installed.write();
}
if (!built.isFresh()) run('Building…', 'node apps/server/tools/build.js');
unlinkTemporaryClone();
