import type { Chapter, Place } from '@anaquel/contracts';
import { type Anchor, Paginator, type Relocation } from 'foliate-js/paginator.js';
import type { Appearance } from '../appearance';
import type { BookView, Highlight, Position, Step, Target, ViewEvents } from './book-view';
import { type Gestures, watchGestures } from './gestures';
import { HighlightLayer, selectedIn } from './highlights';
import { LatePictures } from './late-pictures';
import { pageStyle } from './page-style';
import { loadInFrame, type PartSource } from './part-source';
import { anchorAt, elementNamed, findPlace, isWithin, placeAt } from './places';
import { chapterAt, progressAt, sectionAt } from './text-progress';

/** How many sections are searched for a place's words, in a copy that is divided differently. */
const SEARCHED_SECTIONS = 30;

interface Shown {
  section: number;
  body: HTMLElement;
  layer: HighlightLayer;
  pictures: LatePictures;
  isVertical: boolean;
}

/** The engine cannot turn to what takes no room. */
function withRoom(anchor: Range | Element | null): Anchor {
  if (!anchor || anchor.getClientRects().length > 0) return anchor ?? 0;
  if ('startContainer' in anchor) return withRoom(anchor.startContainer.parentElement);
  return withRoom(anchor.previousElementSibling ?? anchor.parentElement);
}

/** Flowing text, which foliate-js lays out in pages or scrolls, one section at a time. */
export class TextView implements BookView {
  readonly chapters: Chapter[];
  readonly sectionCount: number;
  private readonly engine = new Paginator();
  private readonly waitingRoom = Object.assign(document.createElement('div'), { hidden: true });
  private readonly fetched = new Map<number, Promise<string>>();
  private readonly gestures: Gestures;
  private highlights: Highlight[] = [];
  private shown?: Shown;
  private position?: Position;
  /** The engine drops a command that comes while it is busy. */
  private commands = Promise.resolve();
  private waitingTurns = 0;
  private cause?: 'jump' | 'layout';

  constructor(
    stage: HTMLElement,
    private readonly source: PartSource,
    private readonly events: ViewEvents,
  ) {
    const { sections, chapters, rightToLeft } = source.book;
    [this.chapters, this.sectionCount] = [chapters, sections.length];
    this.gestures = {
      rightToLeft,
      tapsOn: (event) => this.tapsOn(event),
      tapMiddle: () => events.tappedMiddle(),
      turn: (step) => this.turn(step),
      dragger: () => this.dragger(),
    };
    this.engine.open({
      dir: rightToLeft ? 'rtl' : 'ltr',
      sections: sections.map(({ size }, index) => ({
        linear: size ? 'yes' : 'no',
        load: () => this.fetch(index),
      })),
    });
    this.listen<{ doc: Document; index: number }>('load', ({ doc, index }) => this.adopt(doc, index));
    this.listen<{ attach(layer?: HighlightLayer): void }>('create-overlayer', (frame) => {
      frame.attach(this.shown?.layer);
      this.shown?.layer.set(this.highlights);
    });
    this.listen<Relocation>('relocate', (relocation) => this.relocate(relocation));
    const margins = document.createElement('div');
    margins.append(this.engine);
    watchGestures(margins, this.gestures);
    stage.replaceChildren(margins, this.waitingRoom);
  }

  readonly textOf = (section: number): Promise<Element> => this.source.text(section);

  progressAt(section: number, fraction: number): number {
    return progressAt(this.source.book, section, fraction);
  }

  goTo(target: Target): Promise<void> {
    return this.command('jump', async () => {
      if ('section' in target)
        return this.show(target.section, (body) => withRoom(elementNamed(body, target.anchor)));
      if (target.place?.format === this.source.book.format && (await this.showPlace(target.place))) return;
      const { section, fraction } = sectionAt(this.source.book, target.progress);
      await this.show(section, () => fraction);
    });
  }

  turn(step: Step): void {
    // A held key must not go on turning after it is let go.
    if (this.waitingTurns > 2) return;
    this.waitingTurns++;
    this.command(undefined, async () => {
      this.waitingTurns--;
      if (!this.shown) return;
      if (this.isAtEdge(step)) {
        const neighbour = this.neighbour(step);
        if (neighbour === undefined) return step > 0 ? this.events.ended() : undefined;
        return this.show(neighbour, () => (step > 0 ? 0 : 1));
      }
      // A tap turns at once. Only a swipe slides.
      this.engine.removeAttribute('animated');
      await (step > 0 ? this.engine.next() : this.engine.prev());
    }).catch((error: Error) => this.events.failed(error));
  }

  setAppearance(appearance: Appearance): void {
    const layout = {
      flow: appearance.scrolls ? 'scrolled' : 'paginated',
      margin: '36px',
      gap: `${appearance.margins}%`,
      'max-inline-size': `${Math.round(appearance.size * (46 - appearance.margins))}px`,
      'max-column-count': appearance.twoColumns ? '2' : '1',
    };
    this.engine.setStyles(pageStyle(appearance));
    // The engine lays the section out again for each one that is set, even to what it was.
    for (const [name, value] of Object.entries(layout))
      if (this.engine.getAttribute(name) !== value) this.engine.setAttribute(name, value);
  }

  setHighlights(highlights: Highlight[]): void {
    this.highlights = highlights;
    this.shown?.layer.set(highlights);
  }

  clearSelection(): void {
    this.shown?.body.ownerDocument.getSelection()?.removeAllRanges();
  }

  destroy(): void {
    // Out of the document the engine does nothing more, and its own `destroy` throws on what is still due.
    this.engine.parentElement?.remove();
    this.waitingRoom.remove();
  }

  private listen<Detail>(name: string, listener: (detail: Detail) => void): void {
    this.engine.addEventListener(name, (event) => listener((event as CustomEvent<Detail>).detail));
  }

  private command(cause: typeof this.cause, run: () => Promise<void>): Promise<void> {
    const done = this.commands.then(() => {
      this.cause = cause;
      return run().finally(() => (this.cause = undefined));
    });
    this.commands = done.catch(() => undefined);
    return done;
  }

  /** Into the browser's cache, by a hidden frame: the engine cannot recover from a frame that fails. */
  private fetch(section: number): Promise<string> {
    const known = this.fetched.get(section);
    if (known) return known;
    const fetching = loadInFrame(this.source, section, this.waitingRoom).then(({ frame, url }) => {
      frame.remove();
      return url;
    });
    this.fetched.set(section, fetching);
    fetching.catch(() => this.fetched.delete(section));
    return fetching;
  }

  private async show(section: number, anchor: (body: HTMLElement) => Anchor): Promise<void> {
    await this.fetch(section);
    await this.engine.goTo({ index: section, anchor: ({ body }) => anchor(body) });
  }

  private async showPlace(place: Place): Promise<boolean> {
    let anchor: Range | Element | null = null;
    const show = (section: number): Promise<void> =>
      this.show(section, (body) => withRoom((anchor = anchorAt(body, place))));
    if (place.section < this.sectionCount) await show(place.section);
    if (anchor || !place.text) return anchor !== null;
    const distance = (section: number): number => Math.abs(section - place.section);
    const others = [...this.source.book.sections.keys()].sort((a, b) => distance(a) - distance(b));
    for (const section of others.slice(0, SEARCHED_SECTIONS)) {
      if (findPlace(await this.textOf(section), place)) return show(section).then(() => true);
    }
    return false;
  }

  private neighbour(step: Step): number | undefined {
    const { sections } = this.source.book;
    let section = (this.shown?.section ?? 0) + step;
    while (sections[section]?.size === 0) section += step;
    return sections[section] && section;
  }

  private isAtEdge(step: Step): boolean {
    const { scrolled, start, end, viewSize, page, pages } = this.engine;
    if (scrolled) return step > 0 ? viewSize - end <= 2 : start <= 0;
    return step > 0 ? page >= pages - 2 : page <= 1;
  }

  private dragger(): ReturnType<Gestures['dragger']> {
    if (this.engine.scrolled) return 'browser';
    // The engine stacks vertical pages downwards, while people swipe across.
    if (this.shown?.isVertical || this.position?.isLast) return 'gestures';
    this.engine.toggleAttribute('animated', !matchMedia('(prefers-reduced-motion)').matches);
    return 'engine';
  }

  private tapsOn(event: MouseEvent): boolean {
    if (event.view === window) return false;
    const link = (event.target as Element).closest<HTMLElement>('[data-reader-link]');
    const highlight = this.shown?.layer.idAt(event);
    if (link) this.events.tappedLink(link);
    else if (highlight) this.events.tappedHighlight(highlight);
    return Boolean(link ?? highlight);
  }

  private adopt(page: Document, section: number): void {
    const { body, documentElement } = page;
    const { format, rightToLeft } = this.source.book;
    const isVertical = getComputedStyle(body).writingMode.startsWith('vertical');
    if (rightToLeft && !/^(?:ja|zh|ko)/.test(documentElement.lang) && !isVertical)
      documentElement.dir ||= 'rtl';
    const layer = new HighlightLayer(body, section);
    this.shown = { section, body, layer, pictures: new LatePictures(page), isVertical };
    watchGestures(documentElement, this.gestures);
    page.addEventListener('keydown', (event) => this.events.pressed(event));
    page.addEventListener('selectionchange', () =>
      this.events.selected(selectedIn(body, { format, section }, this.position?.progress ?? 0)),
    );
  }

  private relocate({ reason, index, range, ...relocation }: Relocation): void {
    const { shown, position: last, source } = this;
    if (!shown || !this.engine.isConnected) return;
    const { section, body, pictures } = shown;
    if (index === undefined) return this.recover(last);
    // An empty section has no pages to be a fraction of.
    const fraction = Number.isFinite(relocation.fraction) ? (relocation.fraction ?? 0) : 0;
    // A swipe passes over the blank page between two sections.
    if (index !== section || !(fraction >= 0 && fraction < 1) || !body.contains(range.startContainer)) return;

    const visible = range.cloneRange();
    const isAtEnd = this.isAtEdge(1);
    const next = this.neighbour(1);
    this.position = {
      place: placeAt(body, visible, { format: source.book.format, section }),
      progress: this.progressAt(section, fraction),
      ...chapterAt(source.book, section, body, visible),
      isLast: isAtEnd && next === undefined,
      needsTurn: isAtEnd && this.engine.scrolled,
      shows: (place) => place.section === section && isWithin(body, visible, place),
    };
    this.events.moved(this.position, reason === 'anchor' ? 'layout' : (this.cause ?? 'turn'));
    void pictures
      .fetchNear(visible)
      .then(() => (next === undefined ? undefined : this.fetch(next)))
      .catch(() => undefined);
  }

  /** A swipe led to a section that could not be fetched. */
  private recover(last: Position | undefined): void {
    if (!last) return;
    this.command('layout', async () => {
      await this.showPlace(last.place);
      await this.fetch(this.neighbour(this.isAtEdge(1) ? 1 : -1) ?? last.place.section);
    }).catch((error: Error) => this.events.failed(error));
  }
}
