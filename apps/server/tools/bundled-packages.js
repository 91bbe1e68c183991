import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './stamps.js';

/** @typedef {{ name: string, version: string, license: string, notice: string }} BundledPackage */

const PACKAGE_FOLDER = /^[^\0].*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE = /(^|[-.])(licen[cs]e|notice|copying)/i;

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), 'utf8').trim();

/**
 * @param {string} folder
 * @returns {BundledPackage}
 */
function packageIn(folder) {
  const { name, version, license, author } = JSON.parse(read(folder, 'package.json'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && NOTICE.test(file.name))
    .map((file) => read(folder, file.name));
  const credit = `Copyright ${author?.name ?? author ?? `the authors of ${name}`}. Its package holds no licence file.`;
  return {
    name,
    version,
    license,
    notice: texts.join('\n\n') || `${credit}\nhttps://spdx.org/licenses/${license}`,
  };
}

/**
 * unpdf carries its own build of PDF.js, without its notice.
 * @returns {BundledPackage}
 */
function pdfJs() {
  const version = /apiVersion:\W(\d[\d.]+)/.exec(read(root, 'node_modules/unpdf/dist/pdfjs.mjs'))?.[1];
  if (!version) throw new Error("Cannot find the version of unpdf's PDF.js.");
  const [apacheTerms] = read(root, 'node_modules/swagger-ui-dist/LICENSE').split(
    'END OF TERMS AND CONDITIONS',
  );
  const notice = `PDF.js. Copyright Mozilla Foundation.\n\n${apacheTerms?.trim()}`;
  return { name: 'pdfjs-dist', version, license: 'Apache-2.0', notice };
}

/**
 * The packages that these files belong to, each once.
 * @param {string[]} files
 */
export function bundledPackages(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const packages = [...folders].map(packageIn);
  if (packages.some(({ name }) => name === 'unpdf')) packages.push(pdfJs());
  const byId = new Map(packages.map((found) => [`${found.name}@${found.version}`, found]));
  return [...byId].sort(([a], [b]) => a.localeCompare(b, 'en')).map(([, found]) => found);
}
