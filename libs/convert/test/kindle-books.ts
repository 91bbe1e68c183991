/** Kindle files built from the format's layout, small enough to corrupt byte by byte. */

function uint32(...values: number[]) {
  const bytes = Buffer.alloc(values.length * 4);
  values.forEach((value, index) => bytes.writeUInt32BE(value, index * 4));
  return bytes;
}
const uint16 = (value: number) => uint32(value).subarray(2);

function variableLength(value: number, last = 0x80): number[] {
  return [...(value > 0x7f ? variableLength(value >> 7, 0) : []), (value & 0x7f) | last];
}

/** `tags` are pairs of a tag and how many values each entry has for it. */
function index(tags: number[][], entries: [label: string, values: number[]][], strings = Buffer.alloc(1)) {
  const table = Buffer.from([...tags.flatMap(([tag, count], bit) => [tag, count, 1 << bit, 0]), 0, 0, 0, 1]);
  const header = (tableAt: number, count: number) => [
    Buffer.from('INDX'),
    uint32(28, 0, 0, 0, tableAt, count),
  ];
  let at = 28;
  const rows = entries.map(([label, values]) =>
    Buffer.from([
      label.length,
      ...Buffer.from(label),
      2 ** tags.length - 1,
      ...values.flatMap((value) => variableLength(value)),
    ]),
  );
  const offsets = rows.map((row) => uint16((at += row.length) - row.length));
  return [
    Buffer.concat([...header(0, 1), Buffer.from('TAGX'), uint32(12 + table.length, 1), table]),
    Buffer.concat([...header(at, rows.length), ...rows, Buffer.from('IDXT'), ...offsets]),
    strings,
  ];
}

/** Every byte is a code of eight bits for the phrase that is that byte. */
function huffmanTables() {
  const codes = Array.from({ length: 256 }, (_, byte) => ((byte * 2) << 8) | 0x88);
  const bytes = codes.map((_, byte) => byte);
  return [
    Buffer.concat([Buffer.from('HUFF'), uint32(16, 16, 16 + 1024), uint32(...codes), Buffer.alloc(256)]),
    Buffer.concat([
      Buffer.from('CDIC'),
      uint32(16, 256, 8),
      ...bytes.map((byte) => uint16(512 + byte * 3)),
      ...bytes.map((byte) => Buffer.from([0x80, 1, byte])),
    ]),
  ];
}

const PACKERS = {
  none: [1, (text: Buffer) => text],
  palmDoc: [2, (text: Buffer) => Buffer.from([...text].flatMap((byte) => (byte > 0x7f ? [1, byte] : byte)))],
  huffman: [17480, (text: Buffer) => text],
} as const;

export interface KindleOptions {
  packing?: keyof typeof PACKERS;
  picture: Buffer;
}

/** `extras` are runs of records, by the offset of the header's field that points to them. */
function database(version: number, text: Buffer, options: KindleOptions, extras: Record<number, Buffer[]>) {
  const [compression, pack] = PACKERS[options.packing ?? 'none'];
  // Short records, so that characters are split between them. Each ends in two trailers.
  const texts = Array.from({ length: Math.ceil(text.length / 99) }, (_, part) =>
    Buffer.concat([pack(text.subarray(part * 99, part * 99 + 99)), Buffer.from([0, 7, 7, 0x83])]),
  );
  const header = Buffer.alloc(264, 0xff);
  uint32(compression << 16, text.length, texts.length << 16, 0).copy(header);
  Buffer.concat([Buffer.from('MOBI'), uint32(248, 2, 65001, 1, version)]).copy(header, 16);
  for (const [at, value] of [
    [116, 2],
    [128, 0],
    [240, 3],
  ])
    header.writeUInt32BE(value, at);
  const records = [header, ...texts];
  for (const [field, run] of Object.entries({ 108: [options.picture], 112: huffmanTables(), ...extras })) {
    header.writeUInt32BE(records.length, Number(field));
    records.push(...run);
  }
  let offset = 78 + records.length * 8;
  const table = records.map((record) => uint32((offset += record.length) - record.length, 0));
  const type = Buffer.from('BOOKMOBI');
  return Buffer.concat([
    Buffer.alloc(60),
    type,
    Buffer.alloc(8),
    uint16(records.length),
    ...table,
    ...records,
  ]);
}

/** `filepos={text}` links to where that text next stands in the book. */
export function mobi6(html: string, options: KindleOptions) {
  const sized = Buffer.from(html.replace(/\{.*?\}/g, '0'.repeat(10)));
  const linked = html.replace(/\{(.*?)\}/g, (_, target) => String(sized.indexOf(target)).padStart(10, '0'));
  return database(6, Buffer.from(linked), options, {});
}

/** A page for each body, with its title in the contents, and one style sheet. */
export function kf8(pages: [title: string, body: string][], css: string, options: KindleOptions) {
  const opening =
    '<html><head><link href="kindle:flow:0001?mime=text/css" rel="stylesheet"/></head><body aid="0">';
  const skeleton = `${opening}</body></html>`;
  const starts: number[] = [];
  let text = Buffer.alloc(0);
  for (const [, body] of pages) {
    starts.push(text.length);
    text = Buffer.concat([text, Buffer.from(skeleton + body)]);
  }
  const titles = pages.map(([title]) =>
    Buffer.from([...variableLength(Buffer.byteLength(title)), ...Buffer.from(title)]),
  );
  const whole = Buffer.concat([text, Buffer.from(css)]);
  return database(8, whole, options, {
    192: [Buffer.concat([Buffer.from('FDST'), uint32(12, 2, 0, text.length, text.length, whole.length)])],
    244: index(
      [
        [3, 1],
        [4, 1],
        [6, 2],
      ],
      pages.map((_, page) => [`${page}`, [Buffer.concat(titles.slice(0, page)).length, 0, page, 0]]),
      Buffer.concat(titles),
    ),
    248: index(
      [[6, 2]],
      pages.map(([, body], page) => [`${starts[page] + opening.length}`, [0, Buffer.byteLength(body)]]),
    ),
    252: index(
      [
        [1, 1],
        [6, 2],
      ],
      starts.map((start, page) => [`SKEL${page}`, [1, start, skeleton.length]]),
    ),
  });
}
