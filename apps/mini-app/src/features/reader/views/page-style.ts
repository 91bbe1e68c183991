import { type Appearance, THEMES, TYPEFACES } from '../appearance';

/** The styles of a flowing page: those that the book's own may override, and those that override them. */
export function pageStyle({ theme, typeface, size, spacing }: Appearance): [string, string] {
  const { ink, link } = THEMES[theme];
  const defaults = `
    html { font-family: ${TYPEFACES.serif}; orphans: 2; widows: 2; -webkit-text-size-adjust: none; }
    p, li, dd, blockquote { -webkit-hyphens: auto; hyphens: auto; hyphenate-limit-chars: 7 3 3; }
    h1, h2, h3, h4 { line-height: 1.25; break-after: avoid; }
    sup, sub { line-height: 0; }
    a[href] { text-decoration: none; }`;
  const chosenTypeface = `body, body :not(pre, code, kbd, samp, pre *, code *, math, math *, svg *) {
    font-family: ${TYPEFACES[typeface]} !important; }`;
  // A book's own colours are meant for white paper, and so are its drawings.
  const dark = `
    body * { color: inherit !important; background-color: transparent !important; }
    body :is(img, svg:not(:has(image))) { color: #000 !important; background-color: #e8e5df !important; }`;
  const overrides = `
    @namespace epub 'http://www.idpf.org/2007/ops';
    html {
      --reader-vw: ${innerWidth / 115}px; --reader-vh: ${(innerHeight - 100) / 100}px;
      color-scheme: ${theme === 'dark' ? 'dark' : 'light'} !important;
      font-size: ${size}px !important;
      touch-action: manipulation;
      -webkit-tap-highlight-color: transparent;
    }
    html, body { color: ${ink} !important; background: none !important; }
    body { font-size: 1rem !important; }
    body, p, li, dd, blockquote { line-height: ${spacing} !important; }
    /* Kindle books indent by nesting these, ten deep, which leaves a phone no room. */
    blockquote blockquote blockquote { margin-inline: 0 !important; }
    pre { white-space: pre-wrap !important; }
    aside[epub|type~='footnote'], aside[role='doc-footnote'] { display: none !important; }
    img[data-reader-picture] { min-width: 40%; min-height: 12rem; opacity: 0; }
    ${TYPEFACES[typeface] && chosenTypeface}
    ${theme === 'dark' ? dark : ''}
    body a[href] { color: ${link} !important; }`;
  return [defaults, overrides];
}
