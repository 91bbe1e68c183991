const PIXELS_PER_UNIT = { px: 1, pt: 4 / 3 };
const SIZE_KEYWORDS: Record<string, number> = {
  'xx-small': 0.6,
  'x-small': 0.75,
  small: 0.89,
  medium: 1,
  large: 1.2,
  'x-large': 1.5,
  'xx-large': 2,
};

/** Makes a book's CSS work in a browser. The page's policy, not this, keeps it from reaching out. */
export function adaptStyle(css: string, flows: boolean): string {
  const standard = css
    .replace(/-epub-text-combine\s*:\s*horizontal/gi, 'text-combine-upright: all')
    .replace(/(?<![\w.#/-])-epub-/gi, '')
    .replace(/@font-face\s*\{/gi, '$&font-display: swap;');
  if (!flows) return standard;
  return (
    standard
      // Pages are columns of one very wide frame.
      .replace(/(?<![\w.#-])page-break-(after|before|inside)\s*:/gi, '-webkit-column-break-$1:')
      .replace(/(break-(?:after|before|inside)\s*:\s*(?:avoid-)?)page/gi, '$1column')
      .replace(/(?<=[\s:(])(\d{1,4}(?:\.\d{1,6})?)(v[wh])\b/gi, 'calc($1 * var(--reader-$2))')
      // Sizes follow the reader's choice.
      .replace(
        /(font-size|line-height)\s*:\s*([\d.]{1,8})(px|pt)\b/g,
        (_, property: string, size: string, unit: 'px' | 'pt') =>
          `${property}: ${(Number(size) * PIXELS_PER_UNIT[unit]) / 16}rem`,
      )
      .replace(/font-size\s*:\s*([a-z-]+)/g, (whole, keyword: string) =>
        Object.hasOwn(SIZE_KEYWORDS, keyword) ? `font-size: ${SIZE_KEYWORDS[keyword]}rem` : whole,
      )
  );
}
