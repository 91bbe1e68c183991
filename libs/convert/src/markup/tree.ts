import { decodeHTMLStrict } from 'entities/decode';
import { Parser } from 'htmlparser2';

export type Node = Element | string;

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Node[];
}

/** Old books leave tags open by the thousand. What lies deeper is kept, at this depth. */
const MAX_DEPTH = 100;
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
/** Characters that XML forbids, even as references. */
const FORBIDDEN = '\\0-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff';
const IN_TEXT = new RegExp(`[&<>${FORBIDDEN}]`, 'g');
const IN_ATTRIBUTE = new RegExp(`[&<>"${FORBIDDEN}]`, 'g');
/** HTML parsers, which some reading apps use, take any other `<name/>` for an opening tag. */
const NEEDS_END_TAG =
  /^(?:a|span|div|p|h\d|t[dhr]|li|[ib]|em|strong|title|style|aside|section|blockquote|body)$/;

export function element(
  name: string,
  attributes: Element['attributes'] = {},
  children: Node[] = [],
): Element {
  return { name, attributes, children };
}

export function isElement(node: Node | undefined): node is Element {
  return typeof node === 'object';
}

/** A nameless element that holds the document. It never fails, and knows HTML's entities in XML too. */
export function parseMarkup(source: string, dialect: 'html' | 'xml'): Element {
  const xmlMode = dialect === 'xml';
  const root = element('');
  const open: Element[] = [];
  let inCdata = false;
  const parent = (): Element => open[Math.min(open.length, MAX_DEPTH) - 1] ?? root;
  const unescape = (text: string): string => (xmlMode && text.includes('&') ? decodeHTMLStrict(text) : text);
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        for (const key in attributes) attributes[key] = unescape(attributes[key] ?? '');
        const opened = element(name, attributes);
        parent().children.push(opened);
        open.push(opened);
      },
      onclosetag: () => void open.pop(),
      ontext(raw) {
        const { children } = parent();
        const text = inCdata ? raw : unescape(raw);
        const last = children.at(-1);
        if (typeof last === 'string') children[children.length - 1] = last + text;
        else children.push(text);
      },
      oncdatastart: () => (inCdata = true),
      oncdataend: () => (inCdata = false),
    },
    { xmlMode, decodeEntities: !xmlMode, recognizeSelfClosing: true, recognizeCDATA: true },
  );
  parser.end(source);
  return root;
}

/** Visits every element below `parent`, in reading order. */
export function walk(parent: Element, visit: (element: Element) => void): void {
  for (const child of parent.children) {
    if (!isElement(child)) continue;
    visit(child);
    walk(child, visit);
  }
}

export function localName({ name }: Element): string {
  return name.slice(name.indexOf(':') + 1).toLowerCase();
}

/** The elements of that local name, at any depth. */
export function findAll(parent: Element, name: string | RegExp): Element[] {
  const found: Element[] = [];
  walk(parent, (other) => {
    if (typeof name === 'string' ? localName(other) === name : name.test(localName(other))) found.push(other);
  });
  return found;
}

/** An attribute by its local name: `href` finds `l:href` too. */
export function attribute({ attributes }: Element, name: string): string | undefined {
  return attributes[Object.keys(attributes).find((key) => key.endsWith(`:${name}`)) ?? name];
}

export function textOf(node: Node): string {
  return isElement(node) ? (node.name === 'br' ? ' ' : node.children.map(textOf).join('')) : node;
}

export function toXml(node: Node): string {
  if (!isElement(node)) return node.replace(IN_TEXT, (character) => ESCAPES[character] ?? '');
  let tag = node.name;
  for (const key in node.attributes) {
    const value = node.attributes[key]?.replace(IN_ATTRIBUTE, (character) => ESCAPES[character] ?? '');
    if (value !== undefined) tag += ` ${key}="${value}"`;
  }
  if (node.children.length === 0 && !NEEDS_END_TAG.test(node.name)) return `<${tag}/>`;
  return `<${tag}>${node.children.map(toXml).join('')}</${node.name}>`;
}

export function toXmlDocument(root: Element, doctype = ''): string {
  return `<?xml version="1.0" encoding="utf-8"?>\n${doctype}${toXml(root)}\n`;
}
