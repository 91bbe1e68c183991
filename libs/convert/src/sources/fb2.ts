import { decodeXml, FileFault, fictionBookBytes, type OpenFile } from '@anaquel/formats';
import { MAX_SOURCE_BYTES } from '../limits';
import { cleanHtml } from '../markup/clean-html';
import {
  attribute,
  type Element,
  element,
  findAll,
  isElement,
  localName,
  type Node,
  parseMarkup,
  textOf,
} from '../markup/tree';
import { type Publication, recognize } from '../publication';

/** FictionBook's elements as HTML's, with a class after the dot. */
const TAGS = new Map(
  Object.entries({
    p: 'p',
    v: 'p.verse',
    subtitle: 'p.subtitle',
    'text-author': 'p.signature',
    date: 'p.signature',
    epigraph: 'blockquote.epigraph',
    cite: 'blockquote.cite',
    annotation: 'div.annotation',
    poem: 'div.poem',
    stanza: 'div.stanza',
    section: 'div',
    title: 'div.subtitle',
    emphasis: 'em',
    strong: 'strong',
    strikethrough: 's',
    sub: 'sub',
    sup: 'sup',
    code: 'code',
    table: 'table',
    tr: 'tr',
    td: 'td',
    th: 'th',
    a: 'a',
  }),
);
const HOLDS_TEXT = /^(?:p|v|subtitle|text-author|td|th)$/;
/** Sections this deep and deeper stay in their parent's chapter. */
const CHAPTER_DEPTH = 2;

function childrenNamed(parent: Element, name: string): Element[] {
  return parent.children.filter(isElement).filter((child) => localName(child) === name);
}

function withoutNoteMarks(node: Node): string {
  if (!isElement(node)) return node;
  return node.attributes['epub:type'] === 'noteref' ? '' : node.children.map(withoutNoteMarks).join('');
}

class FictionBook {
  readonly publication: Publication = { chapters: [], contents: [], resources: new Map() };
  /** File names, by the reference that the text uses. */
  private readonly pictures = new Map<string, string>();
  private readonly noteIds = new Set<string>();
  private readonly citedNotes = new Set<string>();
  private chapter: Node[] = [];

  constructor(root: Element) {
    const [work] = findAll(root, 'title-info');
    const bodies = findAll(root, 'body');
    const notes = bodies.slice(1).filter(({ attributes }) => attributes['name']);
    for (const { attributes } of notes.flatMap((body) => findAll(body, 'section'))) {
      if (attributes['id']) this.noteIds.add(attributes['id']);
    }
    findAll(root, 'binary').forEach((binary, index) => this.addPicture(binary, index));
    if (work) this.readDescription(work);
    for (const body of bodies) {
      if (notes.includes(body)) this.addNotes(body);
      else this.addSection(body, -1);
    }
    for (const { body } of this.publication.chapters) body.children = cleanHtml(body.children);
  }

  private addPicture(binary: Element, index: number): void {
    const picture = recognize(Buffer.from(textOf(binary), 'base64'));
    if (!picture) return;
    const name = `picture${index + 1}.${picture.extension}`;
    this.pictures.set(`#${binary.attributes['id']?.trim()}`, name);
    this.publication.resources.set(name, picture);
  }

  private pictureIn(image: Element): string | undefined {
    return this.pictures.get(attribute(image, 'href')?.trim().replace(/^#?/, '#') ?? '');
  }

  private readDescription(work: Element): void {
    const [cover] = childrenNamed(work, 'coverpage').flatMap((page) => childrenNamed(page, 'image'));
    this.publication.cover = this.publication.resources.get((cover && this.pictureIn(cover)) ?? '');
    this.publication.language = childrenNamed(work, 'lang').map(textOf)[0]?.trim();
    this.startChapter();
    this.chapter.push(...childrenNamed(work, 'annotation').flatMap((annotation) => this.toHtml(annotation)));
  }

  private startChapter(): void {
    this.chapter = [];
    this.publication.chapters.push({ body: element('body', {}, this.chapter) });
  }

  /** A body is at depth -1: its title is the book's, and is left out of the contents. */
  private addSection(section: Element, depth: number): void {
    const [title] = childrenNamed(section, 'title');
    if (depth <= 0 || (title && depth < CHAPTER_DEPTH)) this.startChapter();
    const { id } = section.attributes;
    if (id) this.chapter.push(element('a', { id }));
    for (const child of section.children) {
      if (child === title) this.addHeading(title, depth);
      else if (isElement(child) && localName(child) === 'section') this.addSection(child, depth + 1);
      else this.chapter.push(...this.toHtml(child));
    }
  }

  private addHeading(title: Element, depth: number): void {
    const { contents } = this.publication;
    const lines = title.children.filter(
      (line) => textOf(line).trim() || (isElement(line) && localName(line) === 'p'),
    );
    const content = lines.flatMap((line, index) => [
      ...(index > 0 ? [' ', element('br')] : []),
      isElement(line) ? element('span', { id: line.attributes['id'] }, this.contentOf(line, true)) : line,
    ]);
    const id = depth < 0 ? undefined : `heading-${contents.length + 1}`;
    const heading = element(`h${Math.min(Math.max(depth + 1, 1), 6)}`, { id }, content);
    this.chapter.push(heading);
    if (id) contents.push({ id, depth, title: withoutNoteMarks(heading) });
  }

  private addNotes(body: Element): void {
    this.startChapter();
    for (const title of childrenNamed(body, 'title')) this.addHeading(title, 0);
    for (const child of body.children) {
      if (!isElement(child) || localName(child) !== 'title') this.chapter.push(...this.toHtml(child));
    }
  }

  private contentOf(parent: Element, inText: boolean): Node[] {
    return parent.children.flatMap((child) => this.toHtml(child, inText));
  }

  /** Kindles and Kobos show a note in place only if it links back. */
  private toNote(section: Element, id: string): Element {
    const [title] = childrenNamed(section, 'title');
    const back = element('a', { href: `#back-${id}` }, [(title && textOf(title).trim()) || '↑']);
    const content = section.children.flatMap((child) => (child === title ? [] : this.toHtml(child)));
    const first = content.find(isElement);
    if (first?.name === 'p') first.children.unshift(back, ' ');
    else content.unshift(element('p', {}, [back]));
    return element('aside', { id, class: 'note', 'epub:type': 'endnote' }, content);
  }

  private toLink(link: Element): Element {
    const href = attribute(link, 'href')?.trim();
    const target = href?.slice(1) ?? '';
    if (!this.noteIds.has(target)) return element('a', { href }, this.contentOf(link, true));
    const id = this.citedNotes.has(target) ? undefined : `back-${target}`;
    this.citedNotes.add(target);
    const mark = link.attributes['type'] === 'note' ? 'note-mark' : undefined;
    return element('a', { id, href, class: mark, 'epub:type': 'noteref' }, this.contentOf(link, true));
  }

  private toHtml(node: Node, inText = false): Node[] {
    if (!isElement(node)) return [node];
    const name = localName(node);
    const { id, alt = '', title, align, colspan, rowspan } = node.attributes;
    if (name === 'a') return [this.toLink(node)];
    if (name === 'section' && id && this.noteIds.has(id)) return [this.toNote(node, id)];
    if (name === 'empty-line') return [element('p', {}, ['\u00a0']), ...this.contentOf(node, inText)];
    if (name === 'image') {
      const image = element('img', { id, alt, src: this.pictureIn(node) });
      const caption = title ? [element('p', { class: 'subtitle' }, [title])] : [];
      return [inText ? image : element('div', { class: 'picture' }, [image, ...caption])];
    }
    const [tag, style] = TAGS.get(name)?.split('.') ?? [];
    const content = this.contentOf(node, inText || HOLDS_TEXT.test(name));
    return tag ? [element(tag, { id, class: style, align, colspan, rowspan }, content)] : content;
  }
}

export function readFb2(file: OpenFile): Publication {
  const source = decodeXml(fictionBookBytes(file, MAX_SOURCE_BYTES));
  if (!/<\/(?:\w+:)?FictionBook\s*>/i.test(source.slice(-4096))) {
    throw new FileFault('damaged', 'The file is truncated, or is not a FictionBook.');
  }
  return new FictionBook(parseMarkup(source, 'xml')).publication;
}
