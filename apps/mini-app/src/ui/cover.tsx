import type { BookItem } from '@anaquel/contracts';
import { createContext, type CSSProperties, type ReactNode, use, useState } from 'react';

const HUES = 8;
const DESIGNS = 4;

function hash(text: string): number {
  let value = 0;
  for (const character of text) value = (Math.imul(value, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return value;
}

/** One of the hues in styles/cover.css, always the same for the same text. */
export function hueOf(text: string): number {
  return hash(text) % HUES;
}

/** In hundredths of the cover's width: smaller for a long title, or one with a long word. */
function titleSize(title: string): string {
  const longestWord = Math.max(...title.split(/\s/).map((word) => word.length));
  const size = Math.min(15, 62 / Math.sqrt(title.length), 118 / Math.min(longestWord, 13));
  return `${Math.max(8, size)}%`;
}

/**
 * True around rows that are about to be replaced. Their covers stop loading, or they would hold
 * all six of the browser's connections while the next search waits for one.
 */
export const CoversPaused = createContext(false);

/** A browser goes on fetching an image that has left the page, unless its source is taken away. */
function cancelOnRemoval(image: HTMLImageElement): () => void {
  return () => image.removeAttribute('src');
}

function Picture({ url, onError }: { url: string; onError: () => void }): ReactNode {
  const [loaded, setLoaded] = useState(false);
  if (!loaded && use(CoversPaused)) return null;
  return (
    <img
      ref={cancelOnRemoval}
      src={url}
      alt=""
      loading="lazy"
      decoding="async"
      onLoad={() => setLoaded(true)}
      onError={onError}
    />
  );
}

/** A book's cover, or one drawn for it. Its box is 2:3 from the start, so nothing moves when it loads. */
export function Cover({ book, size }: { book: BookItem; size: 'small' | 'medium' | 'large' }): ReactNode {
  const [brokenUrl, setBrokenUrl] = useState<string>();
  const { coverUrl, title, series } = book;
  // The books of a series share a design, as they would from a publisher.
  const family = series?.name ?? title;

  if (coverUrl && coverUrl !== brokenUrl) {
    // A large cover is laid over a small one, which is there sooner.
    const urls = (size === 'large' ? ['small', size] : [size]).map((layer) => `${coverUrl}&size=${layer}`);
    return (
      <span className="cover" aria-hidden>
        {urls.map((url) => (
          <Picture key={url} url={url} onError={() => setBrokenUrl(coverUrl)} />
        ))}
      </span>
    );
  }
  return (
    <span className="cover" data-hue={hueOf(title)} data-design={(hash(family) >>> 3) % DESIGNS} aria-hidden>
      <span
        className="cover-title"
        dir="auto"
        style={{ '--text-size': titleSize(title) } as CSSProperties}
        data-text={title}
      />
      <span className="cover-author" dir="auto" data-text={book.authors[0]?.name} />
    </span>
  );
}
