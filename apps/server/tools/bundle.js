import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from 'rolldown/experimental';
import { dist, root } from './stamps.js';

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** What Nest and Fastify load only for features that Anaquel does not use. */
const absentPackages = [
  /^(@nestjs\/(microservices|websockets|platform-express)|class-(validator|transformer))(\/|$)/,
  /^(@fastify\/(view|multipart|ajv-compiler|fast-json-stringify-compiler)|light-my-request)$/,
];

/** What is loaded at every start and never called: [importer, import, its stand-in]. */
const standIns = /** @type {[RegExp, RegExp, string][]} */ ([
  [/typeorm.driver.DriverFactory/, /^\.\/(?!better-sqlite3)/, ''],
  [/@fastify.static/, /^glob$/, ''],
  [/platform-fastify/, /^@fastify\/middie$/, ''],
  [/node-fetch/, /^whatwg-url$/, 'module.exports = { URL };'],
]);

/** @type {import('rolldown').Plugin} */
const leaveOut = {
  name: 'leave-out',
  resolveId(id, importer = '') {
    const index = standIns.findIndex(([from, what]) => what.test(id) && from.test(importer));
    return index < 0 ? null : `\0stand-in:${index}`;
  },
  load: {
    filter: { id: /stand-in:\d+$/ },
    handler: (id) => standIns[Number(id.split(':')[1])]?.[2] || 'module.exports = {};',
  },
};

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
    external: [...Object.keys(manifest.dependencies), ...absentPackages],
    plugins: [
      leaveOut,
      viteDynamicImportVarsPlugin({ include: /libs[\\/]i18n/ }),
      viteImportGlobPlugin({ root }),
    ],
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
      minify: !process.env['ANAQUEL_READABLE_BUILD'],
    },
  });
  return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}
