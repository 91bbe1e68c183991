import { decodeXml } from '@anaquel/formats';
import { Parser } from 'htmlparser2';
import type { Epub, EpubFiles } from './epub-files';

const STARTS_PARAGRAPH = /^(?:p|h[1-6]|li|td|th|dd|dt|div|blockquote|figcaption|pre)$/;
/** A span is not allowed in these, or would change what they mean. */
const UNTOUCHED = /^(?:script|style|svg|math|textarea|select|audio|video|object|picture|rt|rp|time)$/;
const SENTENCE = /[^]+?(?:[.!?…]+["'”’»)]*\s+|[。！？]+[」』”]*|$)/g;

/** Wraps each sentence and picture in the spans by which a Kobo keeps its place. All else stays as written. */
export function addKoboSpans(source: string): string {
  if (source.includes('koboSpan')) return source;
  const parts: string[] = [];
  let [copied, paragraph, sentence, untouched] = [0, 0, 0, 1];
  let startsParagraph = true;
  const replace = (start: number, end: number, text: string): void => {
    parts.push(source.slice(copied, start), text);
    copied = end;
  };
  const span = (text: string): string => {
    if (startsParagraph) [paragraph, sentence, startsParagraph] = [paragraph + 1, 0, false];
    return `<span class="koboSpan" id="kobo.${paragraph}.${++sentence}">${text}</span>`;
  };
  const tag = (): string => source.slice(parser.startIndex, parser.endIndex + 1);
  const parser: Parser = new Parser(
    {
      onopentag(qualified) {
        const name = qualified.slice(qualified.indexOf(':') + 1);
        const [start, end] = [parser.startIndex, parser.endIndex + 1];
        startsParagraph ||= STARTS_PARAGRAPH.test(name);
        if (UNTOUCHED.test(name)) untouched++;
        if (name === 'img' && !untouched && tag().endsWith('/>')) replace(start, end, span(tag()));
        if (name !== 'body' || tag().endsWith('/>')) return;
        replace(end, end, '<div id="book-columns"><div id="book-inner">');
        untouched--;
      },
      onclosetag(qualified, isImplied) {
        const name = qualified.slice(qualified.indexOf(':') + 1);
        if (UNTOUCHED.test(name)) untouched--;
        if (name !== 'body' || isImplied) return;
        replace(parser.startIndex, parser.startIndex, '</div></div>');
        untouched++;
      },
      oncdatastart: () => untouched++,
      oncdataend: () => untouched--,
      ontext(text) {
        if (untouched || !/[^ \t\r\n]/.test(text)) return;
        replace(parser.startIndex, parser.startIndex + text.length, text.replace(SENTENCE, span));
      },
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.end(source);
  return parts.join('') + source.slice(copied);
}

export function toKepub({ files, pages }: Epub): EpubFiles {
  const kepub = new Map(files);
  for (const page of pages) {
    kepub.set(page, () => {
      const source = files.get(page)?.() ?? '';
      // The page is written as UTF-8, whatever it was.
      const text = typeof source === 'string' ? source : decodeXml(source);
      return addKoboSpans(text.replace(/^(<\?xml[^>]*encoding\s*=\s*)["'][^"']*["']/, '$1"utf-8"'));
    });
  }
  return kepub;
}
