import { legacyStyle } from './legacy-style';
import { type Element, element, isElement, type Node } from './tree';

const names = (list: string): Set<string> => new Set(list.split(' '));

const INLINE = names(
  'a abbr b bdi br cite code del dfn em i img ins kbd mark q rp rt ruby s samp small span strong sub sup u var wbr',
);
const BLOCKS = names(
  'address article aside blockquote caption dd div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 header hr li nav ol p pre section table tbody td tfoot th thead tr ul',
);
const HOLDS_TEXT_ONLY = names('p pre h1 h2 h3 h4 h5 h6');
const DROPPED = names(
  'script style title meta link base head guide metadata iframe source track col colgroup',
);
const RENAMED = new Map(
  Object.entries({ font: 'span', big: 'span', tt: 'span', strike: 's', acronym: 'abbr', center: 'div' }),
);
const NAMESPACES = new Map([
  ['svg', 'http://www.w3.org/2000/svg'],
  ['math', 'http://www.w3.org/1998/Math/MathML'],
]);
/** What a list or a table may hold. The first of them wraps anything else. */
const PARTS = new Map(
  Object.entries({
    ul: ['li'],
    ol: ['li'],
    table: ['tr', 'thead', 'tbody', 'tfoot', 'caption'],
    thead: ['tr'],
    tbody: ['tr'],
    tfoot: ['tr'],
    tr: ['td', 'th'],
    dl: ['dd', 'dt'],
  }),
);
const ONLY_AS_PARTS = new Set([...PARTS.values()].flat());
const KEPT = ['id', 'class', 'title', 'epub:type', 'href', 'src', 'alt'];
const NUMBERS = new Map(
  Object.entries({
    td: ['colspan', 'rowspan'],
    th: ['colspan', 'rowspan'],
    ol: ['start'],
    img: ['width', 'height'],
  }),
);

function isBlank(node: Node): boolean {
  return !isElement(node) && !/[^ \t\r\n]/.test(node);
}

function isAnchor(node: Node): boolean {
  return isElement(node) && node.name === 'a' && node.children.length === 0;
}

function isBlock(node: Node): boolean {
  return isElement(node) && (BLOCKS.has(node.name) || (node.name === 'a' && node.children.some(isBlock)));
}

export function cleanAttributes(source: Element): Element['attributes'] {
  const { name, attributes } = source;
  const kept: Element['attributes'] = {};
  // Most elements have none.
  if (Object.keys(attributes).length > 0) {
    for (const key of KEPT) kept[key] = attributes[key];
    for (const key of NUMBERS.get(name) ?? []) kept[key] = /^[1-9]\d{0,3}$/.exec(attributes[key] ?? '')?.[0];
    if (name === 'a') kept['id'] ??= attributes['name'];
    else kept['href'] = undefined;
    if (name !== 'img') kept['src'] = kept['alt'] = undefined;
    kept['lang'] = /^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.exec(
      attributes['xml:lang'] ?? attributes['lang'] ?? '',
    )?.[0];
    kept['dir'] = /^(?:ltr|rtl)$/.exec(attributes['dir'] ?? '')?.[0];
  }
  kept['style'] = legacyStyle(source);
  return kept;
}

/** SVG and MathML stay as they are, less whatever could run. */
function cleanForeign({ name, attributes, children }: Element): Element {
  const safe = Object.entries(attributes).filter(([key]) =>
    /^(?!on|aid$|xmlns)(?:xlink:)?[a-z][\w-]*$/i.test(key),
  );
  const inner = children.filter((child) => !isElement(child) || /^(?!script)[a-z][\w-]*$/i.test(child.name));
  return element(
    name,
    Object.fromEntries(safe),
    inner.map((child) => (isElement(child) ? cleanForeign(child) : child)),
  );
}

/** Puts what strayed between a list's items or a table's cells into one, and anchors into the next. */
function gatherParts(children: Node[], allowed: string[]): Element[] {
  const parts: Element[] = [];
  let strays: Node[] = [];
  const wrapStrays = (): void => {
    if (!strays.every(isBlank)) parts.push(element(allowed[0] ?? '', {}, strays));
    strays = [];
  };
  for (const child of children) {
    if (!isElement(child) || !allowed.includes(child.name)) strays.push(child);
    else {
      if (strays.every((stray) => isBlank(stray) || isAnchor(stray))) {
        child.children = [...strays.splice(0).filter(isAnchor), ...child.children];
      }
      wrapStrays();
      parts.push(child);
    }
  }
  wrapStrays();
  return parts;
}

function cleanElement(source: Element, parent: string, inLink: boolean): Node[] {
  const xmlns = NAMESPACES.get(source.name);
  if (xmlns) {
    const foreign = cleanForeign(source);
    Object.assign(foreign.attributes, { xmlns, 'xmlns:xlink': 'http://www.w3.org/1999/xlink' });
    return [foreign];
  }
  if (DROPPED.has(source.name)) return [];
  let name = RENAMED.get(source.name) ?? source.name;
  if (!INLINE.has(name) && !BLOCKS.has(name)) return cleanHtml(source.children, parent, inLink);

  const attributes = cleanAttributes(source);
  if (name === 'a' && inLink) [name, attributes['href']] = ['span', undefined];
  if (ONLY_AS_PARTS.has(name) && !PARTS.get(parent)?.includes(name)) name = 'div';
  const parts = PARTS.get(name);
  const inner = parts ? gatherParts(source.children, parts) : source.children;
  const children = cleanHtml(inner, name, inLink || name === 'a');
  const holdsText = HOLDS_TEXT_ONLY.has(name) || (INLINE.has(name) && name !== 'a');
  if (!holdsText || !children.some(isBlock)) return [element(name, attributes, children)];
  // An `<i>` or a `<p>` around whole paragraphs: a class lets the style sheet give it the same look.
  attributes['class'] = `${attributes['class'] ?? ''} was-${name}`.trim();
  return [element('div', attributes, children)];
}

/** Tag soup as valid XHTML, with all of its text and none of its scripts. */
export function cleanHtml(nodes: Node[], parent = 'body', inLink = false): Node[] {
  return nodes.flatMap((node) => (isElement(node) ? cleanElement(node, parent, inLink) : node));
}
