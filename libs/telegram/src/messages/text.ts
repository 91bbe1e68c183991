import { cut } from '@anaquel/delivery';

export { cut };

interface Styled {
  open: string;
  close: string;
  content: Text;
}

/** A message's text. Strings are always plain; markup comes only from the functions below. */
export type Text = string | Styled | false | null | undefined | readonly Text[];

const ELLIPSIS = '…';
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escape(plain: string): string {
  return plain.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? '');
}

function tag(name: string): (content: Text) => Text {
  return (content) => ({ open: `<${name}>`, close: `</${name}>`, content });
}

export const bold = tag('b');
export const italic = tag('i');
export const code = tag('code');

/** Shown folded when it is long. */
export function quote(content: Text): Text {
  return { open: '<blockquote expandable>', close: '</blockquote>', content };
}

/** The parts that are present, with a separator between them. */
export function joined(separator: string, parts: readonly Text[]): Text {
  const present = parts.filter(Boolean);
  return present.length > 0 && present.map((part, index) => (index > 0 ? [separator, part] : part));
}

export function lines(...parts: Text[]): Text {
  return joined('\n', parts);
}

export function paragraphs(...parts: Text[]): Text {
  return joined('\n\n', parts);
}

function lengthOf(text: Text): number {
  if (!text) return 0;
  if (typeof text === 'string') return text.length;
  return 'content' in text ? lengthOf(text.content) : text.reduce((sum, part) => sum + lengthOf(part), 0);
}

/** Telegram's HTML, with the plain text cut to `limit` before any markup is added. */
export function toHtml(text: Text, limit: number): string {
  const overflows = lengthOf(text) > limit;
  let room = limit;
  const render = (part: Text): string => {
    if (!part || room === 0) return '';
    if (typeof part !== 'string') {
      if (!('content' in part)) return part.map(render).join('');
      const content = render(part.content);
      return content && part.open + content + part.close;
    }
    const isLast = overflows && part.length >= room;
    const kept = isLast ? cut(part + ELLIPSIS, room) : part;
    room = isLast ? 0 : room - part.length;
    return escape(kept);
  };
  return render(text);
}
