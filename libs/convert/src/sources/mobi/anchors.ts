const [OPEN, CLOSE] = [0x3c, 0x3e];
const MAX_TAG_BYTES = 2048;

export function anchorId(position: number): string {
  return `at${position}`;
}

/** Links in a MOBI lead to byte positions. This gives an anchor to each that falls in a text that starts at `start`. */
export function withAnchors(text: Buffer, sortedPositions: number[], start = 0): Buffer {
  const parts: Buffer[] = [];
  let copied = 0;
  for (const position of sortedPositions) {
    let at = position - start;
    if (at < 0 || at >= text.length) continue;
    // Not inside a tag, nor inside a character.
    const before = text.subarray(Math.max(copied, at - MAX_TAG_BYTES), at);
    const open = before.lastIndexOf(OPEN);
    if (open > before.lastIndexOf(CLOSE)) at -= before.length - open;
    while (at > copied && ((text[at] ?? 0) & 0xc0) === 0x80) at--;
    parts.push(text.subarray(copied, at), Buffer.from(`<a id="${anchorId(position)}"></a>`));
    copied = at;
  }
  return Buffer.concat([...parts, text.subarray(copied)]);
}

export function sortedSet(positions: number[]): number[] {
  return [...new Set(positions)].filter(Number.isFinite).sort((a, b) => a - b);
}
