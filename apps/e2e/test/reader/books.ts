import { type CalibreBook, cbz, coverImage, fb2, pdf, zip } from '@anaquel/fixtures';

const page = (body: string, head = '') =>
  `<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"><head><title/>${head}</head><body>${body}</body></html>`;

/** An EPUB whose `.xhtml` and `.svg` files, in their order, are its chapters. */
export function epubOf(files: Record<string, string | Buffer>, { spine = '', meta = '' } = {}) {
  const pages = Object.keys(files).filter((name) => /\.(xhtml|svg)$/.test(name));
  const items = pages.map((name, index) => `<item id="p${index}" href="${name}"/>`);
  const links = pages.map((name, index) => `<li><a href="${name}">Chapter ${index + 1}</a></li>`);
  return zip({
    mimetype: 'application/epub+zip',
    'book.opf': `<package><metadata>${meta}</metadata><manifest>${items.join('')}<item id="nav" href="nav.html" properties="nav"/></manifest>
      <spine ${spine}>${pages.map((_, index) => `<itemref idref="p${index}"/>`).join('')}</spine></package>`,
    'nav.html': page(`<nav epub:type="toc"><ol>${links.join('')}</ol></nav>`),
    ...files,
  });
}

/** Each paragraph begins with its number, such as `2.15`. */
const paragraphs = (chapter: number) =>
  Array.from(
    { length: 30 },
    (_, index) =>
      `<p>${chapter}.${index + 1} ${'The tide came in and the tide went out again. '.repeat(5)}</p>`,
  ).join('');

export const NOVEL = {
  'one.xhtml': page(
    `<h1>Ebb</h1><p>A sign<a epub:type="noteref" href="three.xhtml#note">1</a> and <a href="https://example.org/tides">a site</a>.</p>${paragraphs(1)}`,
  ),
  'two.xhtml': page(`<h1>Slack</h1>${paragraphs(2)}<p>A Café stood on the quay.</p>`),
  'three.xhtml': page(`<h1>Flood</h1>${paragraphs(3)}<p id="note">Signs are seldom wrong.</p>`),
};
export const NOVEL_WITH_PREFACE = epubOf({
  'preface.xhtml': page('<p>A new preface.</p>'),
  ...NOVEL,
  'two.xhtml': NOVEL['two.xhtml'].replace('<h1>', `${'<p>A new paragraph.</p>'.repeat(25)}<h1>`),
});

/** Tries every way to run a script, which would set `top.ran`, and to reach `other`. */
export function hostileBook(other: string) {
  const run = 'top.ran=1';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" onload="${run}" viewBox="0 0 9 9"><script>${run}</script><image href="${other}/svg"/>
    <foreignObject><meta xmlns="http://www.w3.org/1999/xhtml" http-equiv="refresh" content="0;url=${other}/svg-refresh"/></foreignObject></svg>`;
  const wide = 'display:block;height:30px;width:100%';
  return epubOf({
    'one.xhtml': `<?xml-stylesheet href="${other}/xslt" type="text/xsl"?>${page(
      `<a id="script-link" style="${wide}" href="javascript:${run}">script link</a>
      <a id="ping" style="${wide}" href="#ping" ping="${other}/ping" target="_top" onclick="${run}">ping</a>
      <form action="${other}/form"><button id="submit" style="${wide}" formaction="${other}/button">submit</button></form>
      <svg id="svg-link" style="${wide}"><a href="javascript:${run}"><set attributeName="href" to="javascript:${run}"/><rect width="999" height="99"/></a></svg>
      <p>Harmless words</p><script>${run}</script><script src="run.js"/><SCRIPT SRC="${other}/script"></SCRIPT>
      <h:script xmlns:h="http://www.w3.org/1999/xhtml">${run}</h:script>
      <img src="missing.png" onerror="${run}" name="body"/><img src="${other}/img" srcset="${other}/srcset 1x"/><img src="two.svg"/>
      <img src="/healthz"/><p style="background:url(${other}/inline)">styled</p><table background="${other}/table"><tr><td>cell</td></tr></table>
      <iframe src="${other}/frame"/><iframe srcdoc="&lt;script>top.ran=1&lt;/script>"/><object data="two.svg"/><embed src="${other}/embed"/>
      <video src="${other}/video" poster="${other}/poster" autoplay=""/><details open="" ontoggle="${run}"/>${svg}`,
      `<base href="${other}/"/><meta http-equiv="refresh" content="0;url=${other}/refresh"/><link rel="preconnect" href="${other}"/>
      <link rel="prefetch" href="${other}/prefetch"/><link rel="stylesheet" href="${other}/css"/><link rel="stylesheet" href="style.css"/>`,
    )}`,
    'two.svg': svg,
    'run.js': run,
    'style.css': `@import "${other}/import"; @font-face { font-family: f; src: url(${other}/font) }
      p { font-family: f; background: url(${other}/background) } .reader-foot, .reader { display: none !important }`,
  });
}

const fixedPage = (text: string) =>
  page(`<p>${text}</p>`, '<meta name="viewport" content="width=400, height=600"/>');

export const BOOKS: CalibreBook[] = [
  { title: 'Tides', formats: { epub: epubOf(NOVEL) } },
  { title: 'Strips', formats: { cbz: cbz({ cover: coverImage() }) } },
  { title: 'Report', formats: { pdf: pdf({ padding: 3_000_000 }) } },
  { title: 'Fable', formats: { fb2: fb2({ title: 'Fable', padding: 30 }) } },
  { title: 'Blank', formats: { epub: epubOf({ 'a.xhtml': page(''), 'b.xhtml': page('<p>Words</p>') }) } },
  { title: 'Mirror', formats: { epub: epubOf(NOVEL, { spine: 'page-progression-direction="rtl"' }) } },
  {
    title: 'Album',
    formats: {
      epub: epubOf(
        { 'a.xhtml': fixedPage('Front'), 'b.xhtml': fixedPage('Back') },
        { meta: '<meta property="rendition:layout">pre-paginated</meta>' },
      ),
    },
  },
];

/** Expressions for the app's page: the document of the section that is shown, and the first word of each paragraph on screen. */
export const SECTION = "document.querySelector('foliate-paginator')?.getContents()[0]?.doc";
export const ON_SCREEN = `[...(${SECTION}?.querySelectorAll('h1, p') ?? [])].filter((p) => [...((text) => (text.selectNodeContents(p), text))(new Range()).getClientRects()].some(({ x, y }) => {
  const frame = p.ownerDocument.defaultView.frameElement.getBoundingClientRect();
  return x + frame.x >= 0 && x + frame.x < innerWidth - 40 && y + frame.y >= 0 && y + frame.y < innerHeight;
})).map((p) => p.textContent.split(' ')[0])`;
