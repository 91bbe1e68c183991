const UNKNOWN = 'application/octet-stream';

/** The formats that count as books in a plain folder. General MIME tables lack most of them. */
const MEDIA_TYPES = new Map(
  Object.entries({
    epub: 'application/epub+zip',
    kepub: 'application/kepub+zip',
    pdf: 'application/pdf',
    mobi: 'application/x-mobipocket-ebook',
    prc: 'application/x-mobipocket-ebook',
    azw: 'application/vnd.amazon.ebook',
    azw3: 'application/x-mobi8-ebook',
    azw4: 'application/vnd.amazon.ebook',
    kfx: 'application/vnd.amazon.ebook',
    fb2: 'application/x-fictionbook+xml',
    'fb2.zip': 'application/fb2+zip',
    fbz: 'application/fb2+zip',
    cbz: 'application/vnd.comicbook+zip',
    cbr: 'application/vnd.comicbook-rar',
    cb7: 'application/x-cb7',
    djvu: 'image/vnd.djvu',
    djv: 'image/vnd.djvu',
    txt: 'text/plain',
    rtf: 'application/rtf',
    doc: 'application/msword',
    docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    odt: 'application/vnd.oasis.opendocument.text',
    chm: 'application/vnd.ms-htmlhelp',
    lit: 'application/x-ms-reader',
    lrf: 'application/x-sony-bbeb',
    pdb: 'application/vnd.palm',
    htmlz: UNKNOWN,
    txtz: UNKNOWN,
  }),
);

/** Never a type that a browser would run: a Calibre library can hold HTML and SVG. */
export function mediaTypeOf(format: string): string {
  return MEDIA_TYPES.get(format) ?? UNKNOWN;
}

/** `Dune.FB2.zip` is `Dune` in `fb2.zip`, and `Dune.kepub.epub` in `kepub`. Null for a file that is no book. */
export function splitBookName(fileName: string): { stem: string; format: string } | null {
  const match = /\.(fb2\.zip|kepub\.epub|\w+)$/i.exec(fileName);
  const format = match?.[1]?.toLowerCase().replace('kepub.epub', 'kepub');
  return match?.index && format && MEDIA_TYPES.has(format)
    ? { stem: fileName.slice(0, match.index), format }
    : null;
}
