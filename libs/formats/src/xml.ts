import { decodeHTMLStrict } from 'entities/decode';
import { type Handler, Parser } from 'htmlparser2';
import { FileFault } from './file-fault';

const MAX_XML_DEPTH = 100;
const MAX_XML_ELEMENTS = 200_000;

/** Names are in lower case and have no namespace prefix. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  /** With its descendants' text. */
  text: string;
  /** The source between its tags, if it has child elements. */
  markup: string;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1).toLowerCase();
}

/** Knows HTML's entities too, which people type in XML, and leaves a bare `&` alone. */
function unescape(text: string): string {
  return text.includes('&') ? decodeHTMLStrict(text) : text;
}

function newElement(name: string): XmlElement {
  return { name, attributes: {}, children: [], text: '', markup: '' };
}

class TreeBuilder implements Partial<Handler> {
  readonly closed: XmlElement[] = [];
  private current = newElement('');
  private readonly parents: XmlElement[] = [];
  private readonly contentStarts: number[] = [];
  private inCdata = false;
  private parser!: Parser;

  constructor(
    private readonly source: string,
    private readonly isLast?: (element: XmlElement) => boolean,
  ) {}

  onparserinit(parser: Parser): void {
    this.parser = parser;
  }

  onopentag(name: string, attributes: Record<string, string>): void {
    if (this.parents.length === MAX_XML_DEPTH) {
      throw new FileFault(
        'too-deep',
        `The metadata is nested deeper than the limit of ${MAX_XML_DEPTH} levels.`,
      );
    }
    if (this.closed.length >= MAX_XML_ELEMENTS) {
      throw new FileFault(
        'too-large',
        `The metadata has more than the limit of ${MAX_XML_ELEMENTS} elements.`,
      );
    }
    const element = newElement(localName(name));
    for (const key in attributes) element.attributes[localName(key)] = unescape(attributes[key] ?? '').trim();
    this.current.children.push(element);
    this.parents.push(this.current);
    this.contentStarts.push(this.parser.endIndex + 1);
    this.current = element;
  }

  onclosetag(): void {
    const element = this.current;
    const start = this.contentStarts.pop();
    if (element.children.length > 0) element.markup = this.source.slice(start, this.parser.startIndex);
    this.current = this.parents.pop() ?? element;
    this.current.text += element.text;
    this.closed.push(element);
    if (this.isLast?.(element)) this.parser.pause();
  }

  ontext(text: string): void {
    this.current.text += this.inCdata ? text : unescape(text);
  }

  oncdatastart(): void {
    this.inCdata = true;
  }

  oncdataend(): void {
    this.inCdata = false;
  }
}

/**
 * The elements in the order in which they close, up to the one that `isLast` accepts.
 * Those that a truncated document leaves open are not among them.
 */
export function parseXml(source: string, isLast?: (element: XmlElement) => boolean): XmlElement[] {
  const builder = new TreeBuilder(source, isLast);
  new Parser(builder, { xmlMode: true, lowerCaseTags: true, decodeEntities: false }).write(source);
  return builder.closed;
}

export function named(elements: XmlElement[] | undefined, name: string): XmlElement[] {
  return elements?.filter((element) => element.name === name) ?? [];
}

export function firstNamed(elements: XmlElement[] | undefined, name: string): XmlElement | undefined {
  return elements?.find((element) => element.name === name);
}

/** The first text of that name that is not blank. */
export function textOf(elements: XmlElement[] | undefined, name: string): string | undefined {
  return elements?.find((element) => element.name === name && element.text.trim())?.text.trim();
}
