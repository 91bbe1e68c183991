// Builds the product into dist/. Name `server` or `mini-app` to build that part alone.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from 'rolldown/experimental';

const root = join(import.meta.dirname, '../../..');
const dist = join(root, 'dist');
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** Optional integrations that Nest, TypeORM and BullMQ look for and Anaquel never uses. */
const absentPackages =
  /^(@nestjs\/(microservices|websockets|platform-express)|class-(validator|transformer)|@fastify\/(view|multipart))(\/|$)/;

/**
 * @param {string} name
 * @param {string} entry
 */
function bundle(name, entry) {
  return build({
    cwd: root,
    input: { [name]: entry },
    platform: 'node',
    tsconfig: join(root, 'tsconfig.json'),
    // Native addons cannot be bundled, so they are the package's only run-time dependencies.
    external: [...Object.keys(manifest.dependencies), absentPackages],
    plugins: [viteDynamicImportVarsPlugin({ include: /libs[\\/]i18n/ }), viteImportGlobPlugin({ root })],
    transform: { define: { BUILD_DIR: '__dirname', VERSION: JSON.stringify(manifest.version) } },
    // A thread takes only what it uses from a module's entry point, and so never loads Nest.
    treeshake: { moduleSideEffects: (id) => (/node_modules|^\0/.test(id) ? undefined : false) },
    output: {
      dir: dist,
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: `${name}-[name]-[hash].cjs`,
      dynamicImportInCjs: false,
      keepNames: true,
      minify: !process.env['ANAQUEL_READABLE_BUILD'],
    },
  });
}

async function buildServer() {
  for (const name of readdirSync(dist).filter((file) => file.endsWith('.cjs'))) rmSync(join(dist, name));
  const threads = readdirSync(join(root, 'libs'), { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.thread.ts'),
  );
  await Promise.all([
    bundle('main', 'apps/server/src/main.ts'),
    ...threads.map((path) => bundle(basename(path, '.ts'), join('libs', path))),
  ]);
}

async function buildMiniApp() {
  const vite = await import('vite');
  await vite.build({ root: join(root, 'apps/mini-app'), logLevel: 'warn' });
}

const part = process.argv[2];
mkdirSync(dist, { recursive: true });
if (part !== 'mini-app') await buildServer();
if (part !== 'server') await buildMiniApp();
