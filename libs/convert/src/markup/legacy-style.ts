import type { Element } from './tree';

const FONT_SIZES = ['x-small', 'small', 'medium', 'large', 'x-large', 'xx-large', 'xx-large'];
const TAG_STYLES = new Map([
  ['center', 'text-align:center'],
  ['big', 'font-size:larger'],
  ['tt', 'font-family:monospace'],
]);
const PARAGRAPH = /^(?:p|div|blockquote|h\d)$/;

function length(value: string): string | undefined {
  const [, number, unit] = /^\s*(-?\d+(?:\.\d+)?)\s*(em|pt|px|%)?\s*$/.exec(value) ?? [];
  return number && number + (unit ?? 'px');
}

function fontSize(size: string): string | undefined {
  const step = parseInt(size, 10) + (/^\s*[+-]/.test(size) ? 3 : 0);
  return FONT_SIZES[Math.min(Math.max(step, 1), 7) - 1];
}

function color(value: string): string | undefined {
  return /^#?[\da-f]{6}$/i.test(value) ? `#${value.slice(-6)}` : /^[a-z]+$/i.exec(value)?.[0];
}

/** The CSS for what HTML 3 and Mobipocket said with tags and attributes, followed by the element's own. */
export function legacyStyle({ name, attributes }: Element): string | undefined {
  const { align = '', height, width, size, bgcolor, style } = attributes;
  const rules = [TAG_STYLES.get(name)];
  const add = (property: string, value: string | undefined): unknown =>
    value && rules.push(`${property}:${value}`);
  const side = /^(?:left|right|center|justify)$/i.exec(align)?.[0].toLowerCase();
  if (name === 'img') add('float', side === 'left' || side === 'right' ? side : undefined);
  else add('text-align', side);
  if (PARAGRAPH.test(name)) {
    // Mobipocket's `height` is the space above a paragraph, and its `width` the first line's indent.
    const indent = width && length(width);
    add('margin-top', height && length(height));
    add('text-indent', indent);
    if (indent?.startsWith('-')) add('padding-left', indent.slice(1));
  }
  if (name === 'font') {
    add('font-size', size && fontSize(size));
    add('color', attributes['color'] && color(attributes['color']));
  }
  add('background-color', bgcolor && color(bgcolor));
  return [...rules, style].filter(Boolean).join(';') || undefined;
}
