import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { dist, root } from './stamps.js';

const PACKAGE_FOLDER = /^[^\0].*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE = /(^|-)(licen[cs]e|notice|copying)/i;

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && NOTICE.test(file.name),
  );
  const texts = files.map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Data that the project's own sources carry under another licence, such as the sample covers' lettering. */
function ownNotices() {
  return readdirSync(join(root, 'libs'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('-licence.txt'))
    .map((path) => join(root, 'libs', path))
    .map((file) => `${relative(root, file)}\n\n${readFileSync(file, 'utf8').trim()}`);
}

/**
 * Bundling drops the packages' licence files, which their licences ask to keep.
 * @param {string[]} sources
 */
export function writeLicences(sources) {
  const folders = new Set(sources.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  writeFileSync(
    join(dist, 'THIRD-PARTY-LICENSES.txt'),
    [...notices, ...ownNotices()].join(`\n\n${'='.repeat(80)}\n`),
  );
}
