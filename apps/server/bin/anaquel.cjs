#!/usr/bin/env node
// A hung mount pins a thread of Node's pool, which is sized on first use. CommonJS runs before that.
process.env['UV_THREADPOOL_SIZE'] ??= '16';

const launcher = `${__dirname}/../../../dist/launch.cjs`;
if (require('node:fs').existsSync(launcher)) require(launcher);
else {
  console.error('Anaquel is not built yet. Run "npm start", or "npm ci && npm run build".');
  process.exitCode = 1;
}
