import { hash } from 'node:crypto';
import type { BookMetadata } from '../book-record';
import { authorKey } from '../text/author-names';
import { fold } from '../text/fold';
import { isPartOfBook } from './minor-books';

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const ARTICLE = /^(?:the|an?|el|la|los|las|le|les|l|der|die|das|il) (?=\S)/;
/** `; or, The Modern Prometheus`, in several languages. */
const SECOND_TITLE = /(?:[:;,] (?:or|ou|oder|eli)[,:]?| or,) .*/i;
/** A subtitle, or a note in brackets, at the end. */
const LAST_PART = /(?:(?:[:;]| [-–—]|,(?= complete$)) ([^:;()]+)|\(([^()]+)\)|\[([^[\]]+)\])\s*$/i;
/** It says what kind of book this is, or which edition, and not which book. `A Play` may be a novel's adaptation. */
const ONLY_DESCRIBES = new RegExp(
  `^(?:an? |una? |ein |eine )?${anyOf(`novel novela roman romance romanzo romaani regeny роман memoir tale story`)}$` +
    `|^${anyOf('illustrated annotated unabridged complete ilustrado illustre')}$` +
    `|^(?:the )?(?:\\S+ ){1,3}${anyOf('edition ed classics ausgabe auflage')}$|^(?:edicion|edition|edizione) \\S+$`,
);
const COLLECTION =
  anyOf(`poems poetry stories tales essays lectures letters plays works sermons speeches notes untitled
  poesias poemas cuentos obras poesies contes oeuvres gedichte novellen runoja стихотворения рассказы сборник избранное`);
/** One author's `Poems` are seldom the same poems twice. */
const ANY_BOOKS_TITLE = new RegExp(
  `^(?:${anyOf('selected collected short new')} )?${COLLECTION}(?: and ${COLLECTION})?$`,
);

/** The title, folded, without what one edition adds to it. A subtitle stays: it often is all that tells two books apart. */
function workTitle({ title, series }: BookMetadata): string {
  let rest = title;
  for (let last = LAST_PART.exec(rest); last && last.index > 0; last = LAST_PART.exec(rest)) {
    const words = fold(last[1] ?? last[2] ?? last[3]!);
    const repeatsSeries =
      !last[1] && series && words.replace(/ book(?= \d)/, '') === fold(`${series.name} ${series.index}`);
    if (!repeatsSeries && (!ONLY_DESCRIBES.test(words) || isPartOfBook(words))) break;
    rest = rest.slice(0, last.index);
  }
  const secondTitle = SECOND_TITLE.exec(rest);
  if (secondTitle && !/\d/.test(secondTitle[0]) && !isPartOfBook(fold(secondTitle[0])))
    rest = rest.slice(0, secondTitle.index);
  return fold(rest).replace(ARTICLE, '');
}

/** Books with the same key are editions of one work, unless their series say otherwise. 0 is no key. */
export function workKey(book: BookMetadata): number {
  const title = workTitle(book);
  const author = ANY_BOOKS_TITLE.test(title) ? '' : authorKey(book.authors[0] ?? '');
  const owner = author || book.identifiers['isbn'];
  return title && owner ? parseInt(hash('sha1', `${title}\n${owner}`).slice(0, 13), 16) : 0;
}
