import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorNotice } from '../../../ui/error-state';
import { SearchField } from '../../../ui/search-field';
import { Sheet } from '../../../ui/sheet';
import { Spinner } from '../../../ui/spinner';
import type { Jump, OpenBook } from '../open-book';
import type { BookView } from '../views/book-view';
import { type Hit, searchBook } from '../views/search';
import { spotName } from '../wording';

const MAX_HITS = 200;
const TYPING_MS = 350;

interface Search {
  query: string;
  hits: Hit[];
  outcome?: 'all' | 'more' | Error;
}

function useSearch(view: BookView, format: string, query: string): Search {
  const [search, setSearch] = useState<Search>({ query: '', hits: [] });
  useEffect(() => {
    const closing = new AbortController();
    const hits: Hit[] = [];
    const report = (outcome?: Search['outcome']): void => {
      if (!closing.signal.aborted) setSearch({ query, hits: [...hits], outcome });
    };
    async function run(): Promise<Search['outcome']> {
      for await (const hit of searchBook(view, format, query, closing.signal)) {
        if (hits.length === MAX_HITS) return 'more';
        hits.push(hit);
        report();
      }
      return 'all';
    }
    const timer = query ? setTimeout(() => void run().then(report, report), TYPING_MS) : undefined;
    return () => {
      clearTimeout(timer);
      closing.abort();
    };
  }, [view, format, query]);
  return search.query === query ? search : { query, hits: [] };
}

interface SearchSheetProps extends OpenBook {
  query: string;
  onQuery: (query: string) => void;
  onJump: Jump;
  onClose: () => void;
}

export function SearchSheet({
  book,
  view,
  position,
  query,
  onQuery,
  onJump,
  onClose,
}: SearchSheetProps): ReactNode {
  const { t } = useTranslation('reader');
  const { hits, outcome } = useSearch(view, book.format, query.trim());
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector('input')?.focus(), []);
  return (
    <div ref={box} className="reader-search">
      <Sheet title={t('bar.search')} onClose={onClose}>
        <SearchField label={t('bar.search')} value={query} onChange={onQuery} />
        <ul className="reader-list">
          {hits.map((hit, index) => (
            <li key={index}>
              <button type="button" onClick={() => onJump(hit, hit)}>
                <small>{spotName(hit, position.pageCount)}</small>
                <q dir="auto">
                  {hit.before}
                  <mark>{hit.text}</mark>
                  {hit.after}
                </q>
              </button>
            </li>
          ))}
        </ul>
        {query.trim() && !outcome && <Spinner page />}
        {outcome instanceof Error && <ErrorNotice error={outcome} />}
        {outcome === 'more' && <p className="muted">{t('search.more')}</p>}
        {outcome === 'all' && hits.length === 0 && <p className="muted">{t('search.none')}</p>}
      </Sheet>
    </div>
  );
}
