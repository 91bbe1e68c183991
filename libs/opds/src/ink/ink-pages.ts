import { type Locale, textDirection, translator } from '@anaquel/i18n';
import { markup, type Markup } from '../markup';
import { pageUrl } from '../page-url';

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
.unpair { margin-top: 32px; font-size: 16px; }
bdi { unicode-bidi: -webkit-isolate; unicode-bidi: isolate; }
`;

export function page(locale: Locale, title: string, body: Markup): string {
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

export async function pairingPage(
  locale: Locale,
  hasBot: boolean,
  fault?: 'wrongCode' | 'tooManyTries',
): Promise<string> {
  const t = await translator(locale, 'devices');
  const body = markup`<h1>${t('ink.pairTitle')}</h1>
${fault && markup`<p class="notice">${t(`ink.${fault}`)}</p>`}
<form method="post" action="/ink/pair">
<p><label for="code">${t(hasBot ? 'ink.pairHint' : 'ink.pairHintNoBot')}</label></p>
<input id="code" name="code" maxlength="20" autocomplete="off" autocapitalize="off" dir="ltr">
<button type="submit">${t('ink.pair')}</button>
</form>`;
  return page(locale, t('ink.pairTitle'), body);
}

export async function unpairingPage(locale: Locale): Promise<string> {
  const t = await translator(locale, 'devices');
  const body = markup`<h1>${t('ink.unpair')}</h1>
<form method="post" action="/ink/unpair">
<p>${t('ink.unpairWarning')}</p>
<a class="button" href="/ink">${t('ink.back')}</a> <button type="submit">${t('ink.unpair')}</button>
</form>`;
  return page(locale, t('ink.unpair'), body);
}

/** With `bookId`, it leads to every file of that book. */
export async function noticePage(locale: Locale, notice: string, bookId?: string): Promise<string> {
  const t = await translator(locale, 'devices');
  const words = await translator(locale, 'bot');
  const files =
    bookId &&
    markup` <a class="button" href="${pageUrl('/ink', { list: 'editions', id: bookId })}">${words('card.moreFormats')}</a>`;
  return page(
    locale,
    notice,
    markup`<p class="notice">${notice}</p><a class="button" href="/ink">${t('ink.back')}</a>${files}`,
  );
}
