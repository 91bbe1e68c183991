import glyphs from './glyphs.json';

/** Each letter's width and SVG outline, at 1,000 units to the em. Outlines need no font on the machine. */
const FACES: Record<Face, Record<string, string>> = glyphs;
const TRACKING = { title: 0, label: 160 };

type Face = 'title' | 'label';

function layOut(text: string, face: Face): { paths: string; width: number } {
  let paths = '';
  let width = 0;
  for (const letter of text) {
    const [, advance, outline] = /^(\d+) (.*)/.exec(FACES[face][letter] ?? '') ?? [];
    if (!advance) throw new Error(`The sample's ${face} lettering has no "${letter}".`);
    if (outline) paths += `<path transform="translate(${width})" d="${outline}"/>`;
    width += Number(advance) + TRACKING[face];
  }
  return { paths, width: width - TRACKING[face] };
}

/** The largest size, up to `size`, at which every line fits in `width`. */
export function fittingSize(lines: string[], face: Face, size: number, width: number): number {
  return Math.floor(Math.min(size, ...lines.map((line) => (width * 1000) / layOut(line, face).width)));
}

export function centredLine(text: string, face: Face, size: number, x: number, baseline: number): string {
  const { paths, width } = layOut(text, face);
  return `<g transform="translate(${Math.round(x - (width * size) / 2000)} ${Math.round(baseline)}) scale(${size / 1000})">${paths}</g>`;
}
