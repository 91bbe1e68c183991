import type { BookParts } from '@anaquel/contracts';
import { api, ApiError, fetchAnswer, statusOf } from '../../../api/client';

/** Fetches an open book's parts, and has their address signed again when it runs out. */
export class PartSource {
  private base: string;

  constructor(readonly book: BookParts) {
    this.base = book.base;
  }

  async fetch(path: string, headers?: HeadersInit): Promise<ArrayBuffer> {
    try {
      return await this.fetchOnce(path, headers);
    } catch (error) {
      if (statusOf(error) !== 401) throw error;
      const { base } = await api('GET /books/:id/parts', { id: this.book.bookId, format: this.book.format });
      const copyOf = (address: string): string => address.replace(/[^/]+\/$/, '');
      if (copyOf(base) !== copyOf(this.base)) throw new ApiError(409, 'file-changed');
      this.base = base;
      return this.fetchOnce(path, headers);
    }
  }

  /** For a frame or a picture, which cannot tell why it failed: a plain request then finds out. */
  async load(section: number, show: (url: string) => Promise<boolean>): Promise<string> {
    const path = this.pathOf(section);
    if (!(await show(this.base + path))) {
      await this.fetch(path);
      if (!(await show(this.base + path))) throw new ApiError(422, 'unshowable');
    }
    return this.base + path;
  }

  /** The body of an EPUB's section, which is never shown. */
  async text(section: number): Promise<Element> {
    const source = new TextDecoder().decode(await this.fetch(`${this.pathOf(section)}&bare=1`));
    return new DOMParser().parseFromString(source, 'application/xhtml+xml').body;
  }

  private pathOf(section: number): string {
    return this.book.sections[section]?.path ?? '';
  }

  private fetchOnce(path: string, headers?: HeadersInit): Promise<ArrayBuffer> {
    return fetchAnswer(this.base + path, { headers }, (response) => response.arrayBuffer());
  }
}

/** Resolves to whether one of the book's pages arrived. */
function showInFrame(frame: HTMLIFrameElement, url: string): Promise<boolean> {
  return new Promise((resolve) => {
    frame.onload = () => {
      if (frame.contentDocument?.URL === 'about:blank') return;
      resolve(Boolean(frame.contentDocument?.documentElement?.hasAttribute('data-reader-page')));
    };
    frame.src = url;
  });
}

function newFrame(): HTMLIFrameElement {
  const frame = document.createElement('iframe');
  frame.setAttribute('sandbox', 'allow-same-origin');
  frame.tabIndex = -1;
  return frame;
}

/** Has a frame, made for the purpose and put in `parent`, show a section. */
export async function loadInFrame(
  source: PartSource,
  section: number,
  parent: Element,
): Promise<{ frame: HTMLIFrameElement; url: string }> {
  let frame = newFrame();
  try {
    const url = await source.load(section, (address) => {
      // A second address in one frame would add an entry to the app's history.
      frame.remove();
      frame = newFrame();
      const showing = showInFrame(frame, address);
      parent.append(frame);
      return showing;
    });
    return { frame, url };
  } catch (error) {
    frame.remove();
    throw error;
  }
}
