// Bundling drops the packages' licence files, and hides the packages from scanners. These files make up for both.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { dist, root } from './stamps.js';

/** @typedef {import('./bundled-packages.js').BundledPackage} BundledPackage */

/** Data that the project's own sources carry under another licence, such as the sample covers' lettering. */
function ownNotices() {
  return readdirSync(join(root, 'libs'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('-licence.txt'))
    .map((path) => join(root, 'libs', path))
    .map((file) => `${relative(root, file)}\n\n${readFileSync(file, 'utf8').trim()}`);
}

/** @param {BundledPackage[]} packages */
export function writeLicences(packages) {
  const notices = packages.map(
    ({ name, version, license, notice }) => `${name} ${version} (${license})\n\n${notice}`,
  );
  writeFileSync(
    join(dist, 'THIRD-PARTY-LICENSES.txt'),
    [...notices, ...ownNotices()].join(`\n\n${'='.repeat(80)}\n`),
  );
}

/**
 * In CycloneDX, under a name that image scanners look for.
 * @param {BundledPackage[]} packages
 */
export function writeBillOfMaterials(packages) {
  const own = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const bill = {
    bomFormat: 'CycloneDX',
    specVersion: '1.5',
    version: 1,
    metadata: { component: { type: 'application', name: own.name, version: own.version } },
    components: packages.map(({ name, version, license }) => ({
      type: 'library',
      name,
      version,
      purl: `pkg:npm/${name.replace('@', '%40')}@${version}`,
      licenses: [{ expression: license }],
    })),
  };
  writeFileSync(join(dist, 'sbom.cdx.json'), JSON.stringify(bill, null, 2));
}
