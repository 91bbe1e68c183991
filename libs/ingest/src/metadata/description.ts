import { decodeHTMLStrict } from 'entities/decode';
import { Parser } from 'htmlparser2';
import { cleanCharacters, shorten } from './text';

const MAX_LENGTH = 20_000;
const MAX_SOURCE_LENGTH = 500_000;
const MAX_DEPTH = 256;
const MAX_ESCAPINGS = 3;

/** HTML's and FictionBook's. */
const PARAGRAPHS = new Set(
  'p div h1 h2 h3 h4 h5 h6 blockquote ul ol dl table pre hr section stanza subtitle'.split(' '),
);
const LINES = new Set(['br', 'li', 'tr', 'dt', 'dd', 'v']);
const CELLS = new Set(['td', 'th']);
const HIDDEN = new Set(['script', 'style', 'title', 'template', 'iframe', 'object']);

/** Tells markup from text that only mentions `vector<int>` or `a < b`. */
const MARKUP = /<\/[a-z][\w:-]*\s*>|<(?:p|br|div|hr|li|img|script|style)(?:\s[^<>]*)?\/?>|<!--/i;
/** Stricter, so that a book about HTML may name a tag. */
const ESCAPED_MARKUP = /<\/(?:p|div|span|b|i|em|strong|a|h\d|li|font|script)>|<br ?\/?>|^\s*<p>/i;

function stripMarkup(html: string): string {
  let text = '';
  let depth = 0;
  let hidden = 0;
  const parser = new Parser(
    {
      onopentagname(name) {
        if (++depth > MAX_DEPTH) parser.pause();
        if (PARAGRAPHS.has(name)) text += '\n\n';
        else if (LINES.has(name)) text += '\n';
        else if (CELLS.has(name)) text += ' ';
        else if (HIDDEN.has(name)) hidden++;
      },
      onclosetag(name) {
        depth--;
        if (PARAGRAPHS.has(name)) text += '\n\n';
        else if (HIDDEN.has(name)) hidden--;
      },
      ontext(piece) {
        if (hidden > 0) return;
        text += piece.includes('\n')
          ? piece.replace(/\s+/g, (gap) => (/\n[^]*\n/.test(gap) ? '\n\n' : ' '))
          : piece;
      },
    },
    // The tokenizer is several times faster when it need not look for entities.
    { decodeEntities: false, recognizeSelfClosing: true, recognizeCDATA: true },
  );
  parser.end(html);
  return text;
}

function tidyGap(gap: string): string {
  const lineBreak = gap.indexOf('\n');
  if (lineBreak < 0) return ' ';
  return gap.includes('\n', lineBreak + 1) ? '\n\n' : '\n';
}

/** Plain text with blank lines between paragraphs, from text, HTML or HTML that was escaped again. */
export function normalizeDescription(source: string | null | undefined): string | null {
  if (!source) return null;
  let text = source.slice(0, MAX_SOURCE_LENGTH);
  if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
  // In plain text, a line that is indented was wrapped by an XML formatter.
  text = MARKUP.test(text) ? stripMarkup(text) : text.replace(/\n(?<=\S\n)[ \t]+(?=\S)/g, ' ');
  for (let round = 0; round < MAX_ESCAPINGS && text.includes('&'); round++) {
    const decoded = decodeHTMLStrict(text);
    if (decoded === text) break;
    text = ESCAPED_MARKUP.test(decoded) ? stripMarkup(decoded) : decoded;
  }
  return (
    shorten(
      cleanCharacters(text)
        .trim()
        .replace(/\s{2,}|[^\S \n]/g, tidyGap),
      MAX_LENGTH,
    ) || null
  );
}
