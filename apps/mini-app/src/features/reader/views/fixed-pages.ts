import type { Chapter } from '@anaquel/contracts';
import { loadInFrame, type PartSource } from './part-source';

export interface FixedPage {
  width: number;
  height: number;
  /** Text that can be selected. */
  text?: Element;
  /** For a page that must be drawn again to be sharp at another size. */
  draw?(scale: number): Promise<void>;
  /** The link at a point of the page. */
  linkAt?(x: number, y: number): HTMLElement | null | undefined;
}

/** The pages of a comic, a fixed-layout EPUB or a PDF. */
export interface FixedPages {
  count: number;
  chapters: Chapter[];
  /** Puts the page in `holder`, at its natural size. */
  load(index: number, holder: HTMLElement): Promise<FixedPage>;
  textOf: ((index: number) => Promise<Element>) | null;
  close?(): void;
}

export function comicPages(source: PartSource): FixedPages {
  return {
    count: source.book.sections.length,
    chapters: [],
    textOf: null,
    async load(index, holder) {
      const picture = Object.assign(new Image(), { alt: '', draggable: false });
      await source.load(
        index,
        (src) =>
          new Promise((resolve) =>
            Object.assign(picture, { onload: () => resolve(true), onerror: () => resolve(false), src }),
          ),
      );
      holder.append(picture);
      return { width: picture.naturalWidth || 1000, height: picture.naturalHeight || 1500 };
    },
  };
}

function sizeOf(page: Document): { width: number; height: number } {
  const viewport = page.querySelector('meta[name=viewport]')?.getAttribute('content') ?? '';
  const stated = (side: string): number => Number(new RegExp(`${side}\\s*=\\s*(\\d+)`).exec(viewport)?.[1]);
  const [drawing, picture] = [page.querySelector('svg')?.viewBox.baseVal, page.querySelector('img')];
  return {
    width: stated('width') || drawing?.width || picture?.naturalWidth || 1000,
    height: stated('height') || drawing?.height || picture?.naturalHeight || 1500,
  };
}

export function fixedEpubPages(source: PartSource): FixedPages {
  return {
    count: source.book.sections.length,
    chapters: source.book.chapters,
    textOf: (index) => source.text(index),
    async load(index, holder) {
      const { frame } = await loadInFrame(source, index, holder);
      const page = frame.contentDocument as Document;
      const style = page.createElement('style');
      style.textContent =
        'html { overflow: hidden } body { margin: 0 } body > svg:only-child { width: 100vw; height: 100vh }';
      page.head.prepend(style);
      return {
        ...sizeOf(page),
        linkAt: (x, y) => page.elementFromPoint(x, y)?.closest<HTMLElement>('[data-reader-link]'),
      };
    },
  };
}
