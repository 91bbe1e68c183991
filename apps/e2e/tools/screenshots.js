// Makes the pictures in docs/images from the built product.
import { join } from 'node:path';
import { runnerImport } from 'vite';

const root = join(import.meta.dirname, '../../..');
const script = join(root, 'apps/e2e/src/browser/screenshots.ts');
await runnerImport(script, {
  root,
  resolve: { tsconfigPaths: true },
  define: {
    BUILD_DIR: JSON.stringify(join(root, 'dist')),
    IMAGES_DIR: JSON.stringify(join(root, 'docs/images')),
  },
});
