import type { Chapter } from '@anaquel/contracts';
import {
  getDocument,
  PDFDataRangeTransport,
  type PDFDocumentProxy,
  type PDFPageProxy,
  PDFWorker,
  TextLayer,
  version,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { FixedPage, FixedPages } from './fixed-pages';
import { CHUNK_BYTES, type PdfFile } from './pdf-file';

/** The build copies these from the package. */
const DATA = `/assets/pdfjs-${version}/`;
/** iOS refuses a larger canvas. */
const MAX_PIXELS = 12_000_000;
const MAX_CHAPTERS = 2000;

type Outline = Awaited<ReturnType<PDFDocumentProxy['getOutline']>>;
type Destination = Outline[number]['dest'];

class Ranges extends PDFDataRangeTransport {
  constructor(private readonly file: PdfFile) {
    super(file.size, null);
  }

  override requestDataRange(begin: number, end: number): void {
    this.file.read(begin, end, (bytes) => this.onDataRange(begin, bytes));
  }
}

async function pageOf(pdf: PDFDocumentProxy, destination: Destination): Promise<number | undefined> {
  const [page] = ((typeof destination === 'string' ? await pdf.getDestination(destination) : destination) ??
    []) as unknown[];
  if (typeof page === 'number' || !page) return page as number | undefined;
  return pdf.getPageIndex(page as { num: number; gen: number }).catch(() => undefined);
}

async function listChapters(
  pdf: PDFDocumentProxy,
  items: Outline | null,
  depth: number,
  into: Chapter[],
): Promise<void> {
  for (const { title, dest, items: inner } of items ?? []) {
    if (into.length >= MAX_CHAPTERS) return;
    const section = await pageOf(pdf, dest);
    if (section !== undefined) into.push({ title, depth, section });
    await listChapters(pdf, inner as Outline, depth + 1, into);
  }
}

async function linksOf(pdf: PDFDocumentProxy, page: PDFPageProxy): Promise<FixedPage['linkAt']> {
  const notes = (await page.getAnnotations()) as { rect: number[]; url?: string; dest?: Destination }[];
  const links = await Promise.all(
    notes.map(async ({ rect, url, dest = null }) => ({
      rect,
      to: url?.match(/^https?:.*/)?.[0] ?? (await pageOf(pdf, dest)),
    })),
  );
  return (x, y) => {
    const [across = 0, up = 0] = page.getViewport({ scale: 1 }).convertToPdfPoint(x, y) as number[];
    const { to } =
      links.find(
        ({ rect: [left = 0, bottom = 0, right = 0, top = 0] }) =>
          across > left && across < right && up > bottom && up < top,
      ) ?? {};
    const link = document.createElement('a');
    link.dataset['readerLink'] = String(to);
    return to === undefined ? null : link;
  };
}

async function loadPage(pdf: PDFDocumentProxy, index: number, holder: HTMLElement): Promise<FixedPage> {
  const page = await pdf.getPage(index + 1);
  const viewport = page.getViewport({ scale: 1 });
  const { width, height } = viewport;
  let canvas = document.createElement('canvas');
  const text = Object.assign(document.createElement('div'), { className: 'pdf-text' });
  holder.append(canvas, text);
  await new TextLayer({ textContentSource: page.streamTextContent(), container: text, viewport }).render();
  let [drawnScale, drawing] = [0, Promise.resolve()];
  let linkAt: FixedPage['linkAt'];
  linksOf(pdf, page).then(
    (found) => (linkAt = found),
    () => undefined,
  );

  async function draw(scale: number): Promise<void> {
    const sharp = page.getViewport({ scale });
    const next = Object.assign(document.createElement('canvas'), {
      width: sharp.width,
      height: sharp.height,
    });
    await page.render({ canvas: next, viewport: sharp }).promise;
    canvas.replaceWith(next);
    canvas = next;
    page.cleanup();
  }
  return {
    width,
    height,
    text,
    linkAt: (x, y) => linkAt?.(x, y),
    draw(shownScale) {
      const scale = Math.min(shownScale * devicePixelRatio, Math.sqrt(MAX_PIXELS / width / height));
      if (scale > drawnScale) [drawnScale, drawing] = [scale, drawing.then(() => draw(scale))];
      return drawing;
    },
  };
}

/** Only the ranges of the file that the shown pages need are fetched. A PDF's own scripts and forms never run. */
export async function pdfPages(file: PdfFile, port: Worker, close: () => void): Promise<FixedPages> {
  const pdf = await getDocument({
    range: new Ranges(file),
    rangeChunkSize: CHUNK_BYTES,
    worker: PDFWorker.create({ port }),
    disableAutoFetch: true,
    disableStream: true,
    isEvalSupported: false,
    // The app's policy allows no WebAssembly, so pdf.js takes its decoders in JavaScript.
    useWasm: false,
    wasmUrl: `${DATA}wasm/`,
    cMapUrl: `${DATA}cmaps/`,
    standardFontDataUrl: `${DATA}standard_fonts/`,
  }).promise;
  const chapters: Chapter[] = [];
  let listing: Promise<void> | undefined;
  return {
    count: pdf.numPages,
    chapters,
    close,
    async load(index, holder) {
      const page = await loadPage(pdf, index, holder);
      // The contents point all over the file, so they come after the first page.
      listing ??= pdf
        .getOutline()
        .then((outline) => listChapters(pdf, outline, 0, chapters))
        .catch(() => undefined);
      return page;
    },
    async textOf(index) {
      const { items } = await (await pdf.getPage(index + 1)).getTextContent();
      const textContent = items.map((item) => ('str' in item ? item.str : '')).join('');
      return Object.assign(document.createElement('div'), { textContent });
    },
  };
}
