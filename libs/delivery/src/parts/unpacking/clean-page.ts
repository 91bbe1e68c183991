import { decodeXML } from 'entities/decode';
import { escapeUTF8 } from 'entities/escape';
import { type Handler, Parser } from 'htmlparser2';
import { adaptStyle } from './adapt-style';

const XHTML = 'http://www.w3.org/1999/xhtml';
const NAMESPACES = new Map([
  ['svg', 'http://www.w3.org/2000/svg'],
  ['math', 'http://www.w3.org/1998/Math/MathML'],
]);
const PREFIXES = 'xmlns:epub="http://www.idpf.org/2007/ops" xmlns:xlink="http://www.w3.org/1999/xlink"';

/** Left out with all that they hold. SVG's animations can rewrite a link. */
const DROPPED =
  /^(?:script|iframe|frame|frameset|embed|applet|portal|fencedframe|template|base|title|noembed|noframes|param|set|animate\w*|handler|listener|trigger|case)$/i;
/** Only what they hold is kept: for an `object` or a `switch`, that is its fallback. */
const UNWRAPPED = /^(?:head|object|noscript|form|switch|default)$/;
const DROPPED_ATTRIBUTES =
  /^(?:on|xmlns|data-reader)|^(?:srcset|srcdoc|action|formaction|ping|target|download|background|autoplay|autofocus|contenteditable|loading|preload|is|nonce|attributionsrc|manifest)$/i;
const ADDRESS_ATTRIBUTES = /^(?:src|poster|href|xlink:href)$/i;
const NAME = /^[a-z][\w-]*$/i;
const ATTRIBUTE_NAME = /^(?:xml:(?:lang|space)|epub:type|xlink:href|[a-z][\w-]*)$/i;
const NOT_IN_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Browsers refuse a document that is much deeper. Deeper elements give their text to their parent. */
const MAX_DEPTH = 200;
/** A page waits for this much of its pictures. The reader fetches the others as it comes to them. */
const AWAITED_PICTURE_BYTES = 60_000;
const MAX_HEAD_LENGTH = 100_000;

export interface PageSetting {
  /** Where an address leads within the book: `SECTION#ANCHOR`. */
  linkTo(href: string): string | undefined;
  /** One of the book's own files, by its address from this page. */
  fileAt(href: string): { url: string; size: number } | undefined;
  /** A stylesheet to write into the page, which saves the first page a round trip. */
  styleAt(href: string): string | undefined;
  flows: boolean;
  /** Without styles and pictures. The paths to its paragraphs are the same. */
  bare: boolean;
  language: string | undefined;
}

type Attributes = Record<string, string>;

function escape(text: string): string {
  return escapeUTF8(text.replace(NOT_IN_XML, ''));
}

function written(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escape(value)}"`)
    .join('');
}

class PageCleaner implements Partial<Handler> {
  private readonly roots: Record<'html' | 'body', Attributes> = { html: {}, body: {} };
  private head = '';
  private body = '';
  /** `name` is null for an element that is not written. `inner` is its children's namespace. */
  private readonly open: { name: string | null; namespace: string; inner: string }[] = [];
  private droppedDepth = 0;
  private style: { css: string; media: Attributes } | null = null;
  private pictureBytes = 0;

  constructor(private readonly setting: PageSetting) {}

  onopentag(tag: string, attributes: Attributes): void {
    const name = tag.slice(tag.indexOf(':') + 1);
    const parent = this.open.at(-1) ?? { namespace: XHTML, inner: XHTML };
    if (this.droppedDepth > 0 || DROPPED.test(name)) return void this.droppedDepth++;
    const isWritten = !this.takeForHead(name, attributes) && NAME.test(name) && !UNWRAPPED.test(name);
    if (!isWritten || this.open.length > MAX_DEPTH) return void this.open.push({ ...parent, name: null });

    const namespace = NAMESPACES.get(name) ?? parent.inner;
    const kept = this.keptOf(name, attributes, namespace);
    this.body += `<${name}${written(namespace === parent.namespace ? kept : { ...kept, xmlns: namespace })}>`;
    this.open.push({ name, namespace, inner: name === 'foreignObject' ? XHTML : namespace });
  }

  onclosetag(): void {
    if (this.droppedDepth > 0) return void this.droppedDepth--;
    if (this.style && !this.setting.bare) {
      this.addStyle(decodeXML(this.style.css.replace(/<!\[CDATA\[|\]\]>/g, '')), this.style.media);
    }
    this.style = null;
    const name = this.open.pop()?.name;
    if (name) this.body += `</${name}>`;
  }

  ontext(text: string): void {
    if (this.droppedDepth > 0) return;
    if (this.style) this.style.css += text;
    else if (this.body || text.trim()) this.body += escape(text);
  }

  page(): string {
    const { html, body } = this.roots;
    const lang = html['lang'] ?? html['xml:lang'] ?? this.setting.language;
    const root = written({ ...html, ...(lang && { lang }), 'data-reader-page': '' });
    return `<html xmlns="${XHTML}" ${PREFIXES}${root}><head>${this.head}</head><body${written(body)}>${this.body}</body></html>`;
  }

  private addStyle(css: string, media: Attributes): void {
    this.head += `<style${written(media)}>${escape(adaptStyle(css, this.setting.flows))}</style>`;
  }

  private addStylesheet(href: string, media: Attributes): void {
    const css = this.head.length < MAX_HEAD_LENGTH ? this.setting.styleAt(href) : undefined;
    if (css !== undefined) return this.addStyle(css, media);
    const file = this.setting.fileAt(href);
    if (file) this.head += `<link${written({ rel: 'stylesheet', href: file.url, ...media })}/>`;
  }

  /** Whatever the source's shape, the page has one head and one body. */
  private takeForHead(name: string, attributes: Attributes): boolean {
    const { rel = '', href = '', media, content = '' } = attributes;
    const forMedia: Attributes = media ? { media } : {};
    if (name === 'html' || name === 'body') {
      Object.assign(this.roots[name], this.keptOf(name, attributes, XHTML));
    } else if (name === 'style') {
      this.style = { css: '', media: forMedia };
    } else if (name === 'link') {
      if (rel.trim().toLowerCase() === 'stylesheet' && !this.setting.bare) this.addStylesheet(href, forMedia);
    } else if (name === 'meta') {
      if (attributes['name'] === 'viewport') this.head += `<meta${written({ name: 'viewport', content })}/>`;
    } else return false;
    return true;
  }

  private keptOf(element: string, attributes: Attributes, namespace: string): Attributes {
    const kept: Attributes = {};
    for (const [spelling, value] of Object.entries(attributes)) {
      const name = namespace === XHTML || spelling.includes(':') ? spelling.toLowerCase() : spelling;
      if (!ATTRIBUTE_NAME.test(name) || DROPPED_ATTRIBUTES.test(name)) continue;
      if (ADDRESS_ATTRIBUTES.test(name)) Object.assign(kept, this.addressOf(element, name, value.trim()));
      // A named picture would replace the document's property of that name.
      else if (name === 'name') Object.assign(kept, element === 'a' && { name: value });
      else if (name !== 'style') kept[name] = value;
      else if (!this.setting.bare) kept[name] = adaptStyle(value, this.setting.flows);
    }
    return element === 'audio' || element === 'video' ? { ...kept, preload: 'none', controls: '' } : kept;
  }

  private addressOf(element: string, attribute: string, address: string): Attributes {
    const name = attribute.replace('xlink:', '');
    if (element === 'a' || element === 'area') {
      // No link has a real address, since browsers connect to one before it is even followed.
      const to = /^https?:\/\//i.test(address) ? address : this.setting.linkTo(address);
      return to ? { href: '#', 'data-reader-link': to } : {};
    }
    if (this.setting.bare) return {};
    if (/^(?:#|data:image\/)/i.test(address)) return { [name]: address };
    const file = this.setting.fileAt(address);
    if (!file) return {};
    const isPicture = element === 'img' || element === 'image';
    const waits = this.setting.flows && isPicture && (this.pictureBytes += file.size) > AWAITED_PICTURE_BYTES;
    return { [waits ? 'data-reader-picture' : name]: file.url };
  }
}

/**
 * Any HTML, XHTML or SVG as well-formed XHTML that holds nothing that runs, and no address outside the book.
 * It is the first of two guards: the page is also served under a policy that forbids both.
 */
export function cleanPage(source: string, setting: PageSetting): string {
  const cleaner = new PageCleaner(setting);
  const options = { recognizeSelfClosing: true, recognizeCDATA: true, lowerCaseAttributeNames: false };
  // An HTML parser takes the end of a doctype's own declarations for text.
  new Parser(cleaner, options).end(source.replace(/<!DOCTYPE[^>[]{0,500}\[[^\]]{0,9000}\]\s*>/, ''));
  return cleaner.page();
}
