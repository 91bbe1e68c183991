import type { Chapter } from '@anaquel/contracts';
import { t } from 'i18next';
import { statusOf } from '../../../api/client';
import type { Appearance } from '../appearance';
import type { BookView, Highlight, Step, Target, ViewEvents } from './book-view';
import type { FixedPage, FixedPages } from './fixed-pages';
import { watchGestures } from './gestures';
import { HighlightLayer, selectedIn } from './highlights';
import type { PartSource } from './part-source';

const MAX_ZOOM = 5;
/** How many pages are kept on each side of those shown. */
const KEPT = 3;
const REDRAW_MS = 150;
const BLANK: FixedPage = { width: 1000, height: 1500 };

interface Held extends FixedPage {
  index: number;
  /** Takes the room of the page as it is scaled. */
  box: HTMLElement;
  holder: HTMLElement;
  layer?: HighlightLayer;
}

/** Fixed pages, one or two at a time, fitted to the screen and then zoomed. */
export class PageView implements BookView {
  readonly chapters: Chapter[];
  readonly sectionCount: number;
  readonly textOf: BookView['textOf'];
  private readonly scroller = Object.assign(document.createElement('div'), { className: 'fixed-pages' });
  private readonly held = new Map<number, { box: HTMLElement; page: Promise<Held> }>();
  private readonly resizes = new ResizeObserver(() => this.layOutAgain());
  private readonly closing = new AbortController();
  private shown: Held[] = [];
  private highlights: Highlight[] = [];
  /** The page asked for last, which may still be on its way. */
  private wanted = 0;
  private zoom = 1;
  private allowsPairs = true;
  private redrawing?: number;

  constructor(
    stage: HTMLElement,
    private readonly source: PartSource,
    private readonly pages: FixedPages,
    private readonly events: ViewEvents,
  ) {
    [this.chapters, this.sectionCount, this.textOf] = [pages.chapters, pages.count, pages.textOf];
    this.scroller.dir = 'ltr';
    watchGestures(this.scroller, {
      rightToLeft: source.book.rightToLeft,
      tapsOn: (event) => this.tapsOn(event),
      tapMiddle: () => events.tappedMiddle(),
      turn: (step) => this.turn(step),
      dragger: () => (this.zoom > 1 ? 'browser' : 'gestures'),
      zoom: (factor, x, y) => this.zoomBy(factor, x, y),
    });
    document.addEventListener('selectionchange', () => this.reportSelection(), this.closing);
    stage.replaceChildren(this.scroller);
    this.resizes.observe(stage);
  }

  progressAt(section: number): number {
    return section / this.sectionCount;
  }

  goTo(target: Target): Promise<void> {
    if ('section' in target) return this.show(target.section, 'jump');
    const { place, progress } = target;
    const isHere = place?.format === this.source.book.format;
    return this.show(isHere ? place.section : Math.floor(progress * this.sectionCount + 1e-6), 'jump');
  }

  turn(step: Step): void {
    const spread = this.spreadOf(this.wanted);
    const next = (step > 0 ? Math.max(...spread) : Math.min(...spread)) + step;
    if (next >= this.sectionCount) this.events.ended();
    else if (next >= 0) this.show(next, 'turn').catch((error: Error) => this.events.failed(error));
  }

  zoomBy(factor: number, x = innerWidth / 2, y = innerHeight / 2): void {
    const before = this.shown[0]?.box.getBoundingClientRect();
    const zoom = Math.min(MAX_ZOOM, Math.max(1, this.zoom * factor));
    const growth = zoom / this.zoom;
    this.zoom = zoom < 1.001 ? 1 : zoom;
    this.fit();
    const after = this.shown[0]?.box.getBoundingClientRect();
    // What is under the fingers stays there.
    if (before && after)
      this.scroller.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
    clearTimeout(this.redrawing);
    this.redrawing = setTimeout(() => void this.draw(this.shown), REDRAW_MS);
  }

  setAppearance({ twoColumns }: Appearance): void {
    this.allowsPairs = twoColumns;
    this.layOutAgain();
  }

  setHighlights(highlights: Highlight[]): void {
    this.highlights = highlights;
    for (const { layer } of this.shown) layer?.set(highlights);
  }

  clearSelection(): void {
    getSelection()?.removeAllRanges();
  }

  destroy(): void {
    this.closing.abort();
    this.resizes.disconnect();
    this.scroller.remove();
    this.pages.close?.();
  }

  private layOutAgain(): void {
    if (this.shown.length > 0) this.show(this.wanted, 'layout').catch(() => undefined);
  }

  /** The cover stands alone, so that facing pages face each other. */
  private spreadOf(index: number): number[] {
    const { offsetWidth, offsetHeight } = this.scroller;
    const [page = BLANK] = this.shown;
    const fitsTwo = offsetWidth / offsetHeight > (1.7 * page.width) / page.height;
    if (!this.allowsPairs || !fitsTwo || index === 0) return [index];
    const first = index - ((index + 1) % 2);
    return [first, first + 1].filter((other) => other < this.sectionCount);
  }

  private hold(index: number): Promise<Held> {
    const known = this.held.get(index);
    if (known) return known.page;
    const [box, holder] = [document.createElement('div'), document.createElement('div')];
    box.className = 'waiting';
    box.style.order = String(this.source.book.rightToLeft ? -index : index);
    box.append(holder);
    this.scroller.append(box);
    const page = this.pages.load(index, holder).then(
      (loaded): Held => ({
        ...loaded,
        index,
        box,
        holder,
        layer: loaded.text && new HighlightLayer(loaded.text, index),
      }),
      (error: unknown) => {
        if (![422, undefined].includes(statusOf(error))) {
          this.release(index);
          throw error;
        }
        // One damaged page must not bar the way to the rest.
        holder.replaceChildren(
          Object.assign(document.createElement('p'), { textContent: t('reader:problems.page') }),
        );
        return { ...BLANK, index, box, holder };
      },
    );
    this.held.set(index, { box, page });
    return page;
  }

  private release(index: number): void {
    this.held.get(index)?.box.remove();
    this.held.delete(index);
  }

  private async show(page: number, cause: Parameters<ViewEvents['moved']>[1]): Promise<void> {
    const index = (this.wanted = Math.min(page, this.sectionCount - 1));
    const spread = this.spreadOf(index);
    const pages = await Promise.all(spread.map((other) => this.hold(other))).catch((error: unknown) => {
      if (this.wanted === index) this.wanted = this.shown[0]?.index ?? 0;
      throw error;
    });
    await this.draw(pages);
    if (this.wanted !== index || this.closing.signal.aborted) return;
    for (const { box } of this.shown) box.classList.add('waiting');
    for (const { box } of (this.shown = pages)) box.classList.remove('waiting');
    this.fit();
    this.setHighlights(this.highlights);
    if (cause !== 'layout')
      this.scroller.scrollTo(this.source.book.rightToLeft ? this.scroller.scrollWidth : 0, 0);
    const last = Math.max(...spread);
    this.events.moved(
      {
        place: { format: this.source.book.format, section: index },
        progress: this.progressAt(index),
        chapter: this.chapters.filter(({ section }) => section <= last).at(-1),
        pageCount: this.sectionCount,
        isLast: last === this.sectionCount - 1,
        shows: ({ section }) => spread.includes(section),
      },
      cause,
    );
    for (const other of this.held.keys()) if (Math.abs(other - index) > KEPT) this.release(other);
    this.fetchAfter(last).catch(() => undefined);
  }

  private async fetchAfter(last: number): Promise<void> {
    for (const index of [last + 1, last + 2].filter((next) => next < this.sectionCount)) {
      if (Math.abs(index - this.wanted) <= KEPT) await this.draw([await this.hold(index)]);
    }
  }

  /** Pages side by side are made equally high. */
  private scaleOf(page: Held, spread: Held[]): number {
    const { offsetWidth, offsetHeight } = this.scroller;
    const breadth = spread.reduce((sum, { width, height }) => sum + width / height, 0);
    return (this.zoom * Math.floor(Math.min(offsetHeight, (offsetWidth - 1) / breadth))) / page.height;
  }

  private async draw(spread: Held[]): Promise<void> {
    await Promise.allSettled(spread.map(async (page) => page.draw?.(this.scaleOf(page, spread))));
  }

  private fit(): void {
    for (const page of this.shown) {
      const { box, holder, layer, width, height } = page;
      const scale = this.scaleOf(page, this.shown);
      Object.assign(box.style, { width: `${width * scale}px`, height: `${height * scale}px` });
      Object.assign(holder.style, {
        width: `${width}px`,
        height: `${height}px`,
        transform: `scale(${scale})`,
      });
      if (layer) box.append(layer.element);
      layer?.redraw();
    }
  }

  private tapsOn(event: MouseEvent): boolean {
    const page = this.shown.find(({ box }) => box.contains(event.target as Node));
    if (!page) return false;
    const { x, y, width } = page.box.getBoundingClientRect();
    const scale = width / page.width;
    const link = page.linkAt?.((event.clientX - x) / scale, (event.clientY - y) / scale);
    const highlight = page.layer?.idAt(event);
    if (link) this.events.tappedLink(link);
    else if (highlight) this.events.tappedHighlight(highlight);
    return Boolean(link ?? highlight);
  }

  private reportSelection(): void {
    const { format } = this.source.book;
    const passages = this.shown.map(
      ({ text, index }) => text && selectedIn(text, { format, section: index }, this.progressAt(index)),
    );
    this.events.selected(passages.find(Boolean) ?? null);
  }
}
