declare module 'foliate-js/paginator.js' {
  /** A fraction of the section, or something in it. */
  export type Anchor = number | Range | Element;

  export interface Relocation {
    reason: 'page' | 'snap' | 'scroll' | 'navigation' | 'selection' | 'anchor' | null;
    /** Undefined after a section has failed to load. */
    index: number | undefined;
    range: Range;
    fraction?: number;
  }

  export class Paginator extends HTMLElement {
    readonly scrolled: boolean;
    /** Counts a blank page at each end of the section. */
    readonly page: number;
    readonly pages: number;
    readonly start: number;
    readonly end: number;
    readonly viewSize: number;
    open(book: { dir: string; sections: { linear: 'yes' | 'no'; load(): Promise<string> }[] }): void;
    goTo(target: { index: number; anchor: (page: Document) => Anchor }): Promise<void>;
    next(): Promise<void>;
    prev(): Promise<void>;
    setStyles(styles: [beforeTheBooks: string, afterTheBooks: string]): void;
    destroy(): void;
  }
}
