// Builds the product into dist/, unless it is up to date. Name `server` or `mini-app` to build that part alone.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bundle } from './bundle.js';
import { bundledPackages } from './bundled-packages.js';
import { writeBillOfMaterials, writeLicences } from './notices.js';
import { built, dist, root } from './stamps.js';

function copySwaggerUi() {
  const own = join(root, 'apps/server/swagger-ui');
  const theirs = ['swagger-ui.css', 'swagger-ui-bundle.js', 'swagger-ui-bundle.js.LICENSE.txt'].map((name) =>
    join(root, 'node_modules/swagger-ui-dist', name),
  );
  mkdirSync(join(dist, 'swagger-ui'), { recursive: true });
  for (const file of [...readdirSync(own).map((name) => join(own, name)), ...theirs]) {
    const copy = join(dist, 'swagger-ui', basename(file));
    const bytes = readFileSync(file);
    writeFileSync(copy, bytes);
    writeFileSync(`${copy}.gz`, gzipSync(bytes));
  }
  return theirs;
}

/** Each part returns the files that went into it. */
async function buildServer() {
  for (const name of readdirSync(dist).filter((file) => file !== 'mini-app')) {
    rmSync(join(dist, name), { recursive: true });
  }
  const libs = readdirSync(join(root, 'libs'), { recursive: true, encoding: 'utf8' });
  const entries = [
    'apps/server/src/launch.ts',
    'apps/server/src/main.ts',
    ...libs.filter((path) => /\.(thread|process)\.ts$/.test(path)).map((path) => join('libs', path)),
  ];
  return [...(await Promise.all(entries.map(bundle))).flat(), ...copySwaggerUi()];
}

async function buildMiniApp() {
  const vite = await import('vite');
  const result = await vite.build({ root: join(root, 'apps/mini-app'), logLevel: 'warn' });
  const files = [result].flat().flatMap((part) => ('output' in part ? part.output : []));
  return files.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

const part = process.argv[2];
if (!part && built.isFresh()) process.exit();
built.clear();
mkdirSync(dist, { recursive: true });
const sources = [
  ...(part === 'mini-app' ? [] : await buildServer()),
  ...(part === 'server' ? [] : await buildMiniApp()),
];
if (part !== 'mini-app') {
  const packages = bundledPackages(sources);
  writeLicences(packages);
  writeBillOfMaterials(packages);
}
if (!part) built.write();
