import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from 'rolldown/experimental';
import { isLeftOut } from './leave-out.js';
import { dist, root } from './stamps.js';

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

// Nest and TypeORM tell classes apart by name. V8 keeps a script's source, in half the memory if it is ASCII.
const keepNames = { class: true, function: true };
const minify = { compress: { keepNames }, mangle: { keepNames }, codegen: { asciiOnly: true } };

/**
 * Bundles one entry point into dist/, and returns the files that went into it.
 * @param {string} entry
 */
export async function bundle(entry) {
  const name = basename(entry, '.ts');
  const { output } = await build({
    cwd: root,
    input: { [name]: entry },
    platform: 'node',
    tsconfig: join(root, 'tsconfig.json'),
    // Native addons cannot be bundled, so they are the package's only run-time dependencies.
    external: (id, importer) => id in manifest.dependencies || isLeftOut(id, importer),
    plugins: [viteDynamicImportVarsPlugin({ include: /libs[\\/]i18n/ }), viteImportGlobPlugin({ root })],
    // RxJS gives Node a CommonJS build, from which nothing can be shaken out.
    resolve: { alias: { rxjs: join(root, 'node_modules/rxjs/dist/esm') } },
    transform: { define: { BUILD_DIR: '__dirname', VERSION: JSON.stringify(manifest.version) } },
    // A thread takes only what it uses from a module's entry point, and so never loads Nest.
    // Likewise, start-up takes Swagger's decorators and leaves its document builder for later.
    treeshake: {
      moduleSideEffects: (id) =>
        /node_modules|^\0/.test(id) && !/@nestjs.swagger.dist/.test(id) ? undefined : false,
    },
    output: {
      dir: dist,
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: `${name}-[name]-[hash].cjs`,
      dynamicImportInCjs: false,
      keepNames: true,
      minify: !process.env['ANAQUEL_READABLE_BUILD'] && minify,
      comments: false,
      // `sourceStack` reads them when an error is logged.
      sourcemap: 'hidden',
      sourcemapExcludeSources: true,
    },
  });
  return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}
