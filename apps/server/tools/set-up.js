// Installs and builds, each only when its inputs changed. Runs before any dependency exists.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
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

if (process.versions.node.localeCompare('20.19', 'en', { numeric: true }) < 0) {
  console.error(`Anaquel needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

// npm would link its temporary clone into the global folder, over the dependencies that it has put there.
if (process.env['npm_config_global'] === 'true' && root.includes('git-clone')) {
  console.error(
    'npm cannot install this globally from git. Run "npm pack GIT_URL" and install that tarball.',
  );
  process.exit(1);
}

// For scripts that go on to Nx, which builds what they need.
const installOnly = process.argv.includes('--install');
// npm runs this as `prepare` when it has just installed, which is also how a git URL gets built.
if (/^(ci|install)$/.test(process.env['npm_command'] ?? '')) installed.write();
// NODE_ENV=production makes npm leave out what the build needs.
const canBuild = existsSync(join(root, 'node_modules/rolldown'));
if (!installed.isFresh() || (!canBuild && (installOnly || !built.isFresh()))) {
  run(
    'Installing dependencies…',
    'npm ci --include=dev --no-audit --no-fund --loglevel=error --dry-run=false',
  );
  installed.write();
}
if (!installOnly && !built.isFresh()) run('Building…', 'node apps/server/tools/build.js');
