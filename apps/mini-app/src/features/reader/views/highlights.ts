import { MAX_QUOTE_LENGTH, type Place } from '@anaquel/contracts';
import { HIGHLIGHT_INKS } from '../appearance';
import type { Highlight, Passage } from './book-view';
import { findPlace, indexOf, placeAt, pointAt, rangeOf } from './places';

const SVG = 'http://www.w3.org/2000/svg';

/** The boxes of the range's lines. The range's own would also cover each whole paragraph. */
function lineBoxes(range: Range): DOMRect[] {
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  const boxes: DOMRect[] = [];
  for (let node: Node | null = walker.currentNode; node; node = walker.nextNode()) {
    if (node.nodeType !== Node.TEXT_NODE || !range.intersectsNode(node)) continue;
    const part = range.cloneRange();
    if (node !== range.startContainer) part.setStart(node, 0);
    if (node !== range.endContainer) part.setEnd(node, (node as Text).length);
    boxes.push(...part.getClientRects());
  }
  return boxes;
}

/** One section's highlights, drawn over it so that its text, and so its places, stay as they are. */
export class HighlightLayer {
  readonly element = document.createElementNS(SVG, 'svg');
  private ranges: { highlight: Highlight; range: Range }[] = [];

  constructor(
    private readonly root: Element,
    private readonly section: number,
  ) {
    this.element.style.cssText = 'position:absolute;top:0;left:0;width:100%;height:100%;pointer-events:none';
  }

  set(highlights: Highlight[]): void {
    this.ranges = highlights.flatMap((highlight) => {
      const { place, end = place, text } = highlight;
      const found = place.section === this.section && findPlace(this.root, place);
      if (!found) return [];
      const last = found.hasMoved ? found.index + text.length : indexOf(this.root, end);
      return [{ highlight, range: rangeOf(this.root, found.index, last) }];
    });
    this.redraw();
  }

  redraw(): void {
    // Over a frame the layer has the frame's coordinates. Beside the text it has an origin of its own.
    const origin =
      this.root.ownerDocument === document ? this.element.getBoundingClientRect() : new DOMRect();
    this.element.replaceChildren(
      ...this.ranges.flatMap(({ highlight, range }) =>
        lineBoxes(range).map(({ x, y, width, height }) => {
          const box = document.createElementNS(SVG, 'rect');
          const fill = HIGHLIGHT_INKS[highlight.color ?? 'yellow'];
          const attributes = { x: x - origin.x, y: y - origin.y, width, height, rx: 2, fill, opacity: 0.35 };
          for (const [name, value] of Object.entries(attributes)) box.setAttribute(name, String(value));
          return box;
        }),
      ),
    );
  }

  idAt({ clientX: x, clientY: y }: MouseEvent): string | undefined {
    const covers = (box: DOMRect): boolean =>
      x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    return this.ranges.find(({ highlight, range }) => highlight.id && lineBoxes(range).some(covers))
      ?.highlight.id;
  }
}

export function selectedIn(
  root: Element,
  where: Pick<Place, 'format' | 'section'>,
  progress: number,
): Passage | null {
  const selection = root.ownerDocument.getSelection();
  const text = selection?.toString().trim();
  const range = text ? selection?.getRangeAt(0) : undefined;
  if (!text || !range || !root.contains(range.commonAncestorContainer)) return null;
  const end = pointAt(root, range.endContainer, range.endOffset);
  return { place: placeAt(root, range, where), end, text: text.slice(0, MAX_QUOTE_LENGTH), progress };
}
