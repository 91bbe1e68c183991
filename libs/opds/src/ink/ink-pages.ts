import type { Book } from '@anaquel/catalog';
import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { seriesLine } from '@anaquel/delivery';
import { formatSize, type Locale, textDirection, translator } from '@anaquel/i18n';
import { markup, type Markup } from '../markup';

export const HTML = 'text/html; charset=utf-8';

/** Black on white, large targets, and nothing that an old WebKit lacks. */
export const STYLE_SHEET = `
body { margin: 0 auto; padding: 16px; max-width: 720px; font: 20px/1.35 Georgia, serif; color: #000; background: #fff; }
h1 { margin: 20px 0 8px; font-size: 26px; }
h2 { margin: 0; font-size: 22px; }
p { margin: 4px 0; }
h1, h2, p { word-wrap: break-word; }
a { color: #000; }
ul { margin: 0 0 12px; padding: 0; list-style: none; }
li { padding: 12px 0; border-bottom: 1px solid #000; }
input, button, .button { margin: 6px 0 2px; padding: 10px 14px; border: 2px solid #000; border-radius: 0; font: inherit; color: #000; background: #fff; }
input { width: 50%; }
button, .button { display: inline-block; font-weight: bold; text-decoration: none; }
.notice { margin: 12px 0; padding: 10px; border: 3px double #000; }
.unpair { margin-top: 32px; }
.unpair button { border-width: 1px; font-size: 16px; font-weight: normal; }
`;

function page(locale: Locale, title: string, body: Markup): string {
  return markup`<!DOCTYPE html>
<html lang="${locale}" dir="${textDirection(locale)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Anaquel</title>
<link rel="stylesheet" href="/ink/style.css">
</head>
<body>${body}</body>
</html>`.source;
}

export async function pairingPage(locale: Locale, fault?: 'wrongCode' | 'tooManyTries'): Promise<string> {
  const t = await translator(locale, 'devices');
  const body = markup`<h1>${t('ink.pairTitle')}</h1>
${fault && markup`<p class="notice">${t(`ink.${fault}`)}</p>`}
<form method="post" action="/ink/pair">
<p><label for="code">${t('ink.pairHint')}</label></p>
<input id="code" name="code" maxlength="20" autocomplete="off" autocapitalize="off" dir="ltr">
<button type="submit">${t('ink.pair')}</button>
</form>`;
  return page(locale, t('ink.pairTitle'), body);
}

export async function noticePage(locale: Locale, notice: string): Promise<string> {
  const t = await translator(locale, 'devices');
  return page(
    locale,
    notice,
    markup`<p class="notice">${notice}</p><a class="button" href="/ink">${t('ink.back')}</a>`,
  );
}

interface BookList {
  title: string;
  query?: string;
  books: Book[];
  nextUrl: string | null;
  fileUrl: (book: Book, format: string) => string;
}

export async function booksPage(
  locale: Locale,
  { title, query, books, nextUrl, fileUrl }: BookList,
): Promise<string> {
  const t = await translator(locale, 'devices');
  const captions = await translator(locale, 'delivery');
  const row = (book: Book): Markup => {
    const series = book.series && seriesLine(book.series, captions);
    const facts = [book.authors.map(({ name }) => name).join(', '), series, book.year];
    const links = book.files.map(
      ({ format, size }) =>
        markup`<a class="button" href="${fileUrl(book, format)}">${format.toUpperCase()} · ${formatSize(size, locale)}</a> `,
    );
    return markup`<li><h2 dir="auto">${book.title}</h2><p dir="auto">${facts.filter(Boolean).join(' · ')}</p>${links}</li>\n`;
  };
  const body = markup`<form method="get" action="/ink">
<input name="q" value="${query}" maxlength="${MAX_QUERY_LENGTH}" placeholder="${t('searchHint')}" aria-label="${t('searchHint')}">
<button type="submit">${t('ink.search')}</button>
</form>
<p><a class="button" href="/ink">${t('lists.new')}</a> <a class="button" href="/ink/favorites">${t('lists.favorites')}</a></p>
<h1>${title}</h1>
${books.length > 0 ? markup`<ul>${books.map(row)}</ul>` : markup`<p>${t('ink.noBooks')}</p>`}
${nextUrl && markup`<a class="button" rel="next" href="${nextUrl}">${t('ink.next')}</a>`}
<form class="unpair" method="post" action="/ink/unpair"><button type="submit">${t('ink.unpair')}</button></form>`;
  return page(locale, title, body);
}
