import type { BookItem } from '@anaquel/contracts';
import { type ReactNode, useState } from 'react';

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
  return `${Math.max(8, size)}cqw`;
}

/** A book's cover, or one drawn for it. Its box is 2:3 from the start, so nothing moves when it loads. */
export function Cover({ book, size }: { book: BookItem; size: 'small' | 'medium' | 'large' }): ReactNode {
  const [brokenUrl, setBrokenUrl] = useState<string>();
  const { coverUrl, title, series } = book;
  // The books of a series share a design, as they would from a publisher.
  const family = series?.name ?? title;

  if (coverUrl && coverUrl !== brokenUrl) {
    // A large cover is laid over a small one, which is there sooner.
    return (
      <span className="cover" aria-hidden>
        {(size === 'large' ? ['small', size] : [size]).map((layer) => (
          <img
            key={layer}
            src={`${coverUrl}&size=${layer}`}
            alt=""
            loading="lazy"
            decoding="async"
            onError={() => setBrokenUrl(coverUrl)}
          />
        ))}
      </span>
    );
  }
  return (
    <span className="cover" data-hue={hueOf(title)} data-design={(hash(family) >>> 3) % DESIGNS} aria-hidden>
      <span className="cover-title" dir="auto" style={{ fontSize: titleSize(title) }} data-text={title} />
      <span className="cover-author" dir="auto" data-text={book.authors[0]?.name} />
    </span>
  );
}
