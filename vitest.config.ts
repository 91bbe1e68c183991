import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import base from './tsconfig.base.json' with { type: 'json' };

const root = import.meta.dirname;

export default defineConfig({
  cacheDir: '.nx/vitest',
  define: { BUILD_DIR: JSON.stringify(join(root, 'dist')) },
  resolve: {
    alias: Object.entries(base.compilerOptions.paths).map(([find, [path]]) => ({
      find,
      replacement: join(root, path),
    })),
  },
  test: {
    include: ['{apps,libs}/**/*.test.{ts,tsx}'],
    setupFiles: ['reflect-metadata'],
    // Generous, because no test measures time and CI machines are slow.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
    maxWorkers: 2,
  },
});
