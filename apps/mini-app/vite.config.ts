import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import react from '@vitejs/plugin-react';
import pdfjs from 'pdfjs-dist/package.json' with { type: 'json' };
import { defineConfig, normalizePath, type Plugin } from 'vite';

const outDir = join(import.meta.dirname, '../../dist/mini-app');
const appModule = normalizePath(join(import.meta.dirname, 'src/app/start.tsx'));

const locales = join(import.meta.dirname, '../../libs/i18n/src/locales');
const catalogues = readdirSync(locales, { recursive: true, encoding: 'utf8' }).filter((path) =>
  path.endsWith('.json'),
);
const cataloguesHash = hash(
  'sha1',
  catalogues
    .sort()
    .map((path) => readFileSync(join(locales, path)))
    .join(),
).slice(0, 8);

/** The first script lists every catalogue's file. With one hash for all, that list is 2 kB smaller when packed. */
function chunkFileName({ facadeModuleId }: { facadeModuleId: string | null }): string {
  const locale = /locales[\\/]([\w-]+)[\\/]\w+\.json$/.exec(facadeModuleId ?? '')?.[1];
  return locale ? `assets/[name]-${locale}-${cataloguesHash}.js` : 'assets/[name]-[hash].js';
}

/** What the reader shares with other pages. It travels with the app, so that the reader is one more script. */
const SHARED_WITH_READER =
  /ui\/sheet\.tsx$|icons\/(copy|notebook-pen|trash(-2)?)\.|helpers\/.*defineProperty/;

/** Writes a Brotli and a gzip copy beside each file, so that the server never compresses. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle() {
    const names = (await readdir(outDir, { recursive: true })).filter((name) =>
      /\.(html|js|css|svg)$/.test(name),
    );
    await Promise.all(
      names.map(async (name) => {
        const path = join(outDir, name);
        const bytes = await readFile(path);
        // The best quality would take seconds for pdf.js alone.
        const params = { [constants.BROTLI_PARAM_QUALITY]: name.includes('pdf') ? 9 : 11 };
        await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, { params }));
        await writeFile(`${path}.gz`, await promisify(gzip)(bytes, { level: 9 }));
      }),
    );
  },
};

/** What pdf.js fetches only for the PDFs that need it: character maps, standard fonts and picture decoders. */
const copyPdfData: Plugin = {
  name: 'copy-pdf-data',
  async writeBundle() {
    for (const folder of ['cmaps', 'standard_fonts', 'wasm']) {
      const source = join(import.meta.dirname, '../../node_modules/pdfjs-dist', folder);
      await cp(source, join(outDir, `assets/pdfjs-${pdfjs.version}`, folder), {
        recursive: true,
        filter: (path) => !path.endsWith('.wasm'),
      });
    }
  },
};

/** Has the browser fetch the app beside the small script that imports it, instead of after it. */
const preloadApp: Plugin = {
  name: 'preload-app',
  transformIndexHtml: (_, { bundle = {} }) =>
    Object.values(bundle)
      .flatMap((file) =>
        file.type === 'chunk' && file.moduleIds.includes(appModule) ? [file.fileName, ...file.imports] : [],
      )
      .map((fileName) => ({
        tag: 'link',
        attrs: { rel: 'modulepreload', crossorigin: true, href: `/${fileName}` },
        injectTo: 'head',
      })),
};

export default defineConfig({
  plugins: [react(), preloadApp, precompress, copyPdfData],
  worker: { format: 'es' },
  cacheDir: '../../.nx/vite',
  resolve: { tsconfigPaths: true },
  server: { proxy: { '/api': 'http://127.0.0.1:3000' } },
  build: {
    outDir,
    // Telegram on iOS and macOS is Safari, and an iPhone 7 stops at iOS 15.
    target: ['safari15.4', 'chrome105', 'firefox121'],
    emptyOutDir: true,
    cssCodeSplit: false,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: {
      treeshake: { moduleSideEffects: [{ test: /libs[\\/](i18n|contracts)/, sideEffects: false }] },
      output: {
        chunkFileNames: chunkFileName,
        // On a slow link a request costs more than a few kilobytes, so small shared modules travel together.
        codeSplitting: {
          groups: [
            { name: 'main', tags: ['$initial'] },
            { name: 'start', test: (id) => id === appModule || SHARED_WITH_READER.test(id) },
            // A link to a book opens on this page, so it takes nothing that only lists need.
            { name: 'book', test: /book-page\.tsx$/ },
            {
              name: 'shared',
              minShareCount: 2,
              test: (id) => !/features\/(admin|reader)/.test(id),
            },
            { name: 'reader-page', test: /reader-page\.tsx$/ },
          ],
        },
      },
    },
  },
});
