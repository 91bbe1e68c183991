// Node 20 cannot run TypeScript, so this bundles the benchmark and then runs it.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { viteImportGlobPlugin } from 'rolldown/experimental';

const root = join(import.meta.dirname, '../../..');
const bundle = join(root, '.nx/bench/main.js');

await build({
  cwd: root,
  input: join(import.meta.dirname, 'main.ts'),
  platform: 'node',
  tsconfig: join(root, 'tsconfig.json'),
  external: /^(?!@anaquel\/)(?:@?[a-z][\w-]+(?:\/|$)|node:)/,
  plugins: [viteImportGlobPlugin({ root })],
  transform: { define: { BUILD_DIR: JSON.stringify(join(root, 'dist')) } },
  output: { dir: join(bundle, '..'), format: 'esm', cleanDir: true },
});
await import(pathToFileURL(bundle).href);
