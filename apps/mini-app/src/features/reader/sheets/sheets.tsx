import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Sheet } from '../../../ui/sheet';
import type { Appearance } from '../appearance';
import type { Jump, OpenBook } from '../open-book';
import type { Link } from '../views/links';
import { AppearanceSheet } from './appearance-sheet';
import { ContentsSheet } from './contents-sheet';
import { Finished } from './from-shelves';
import { HighlightSheet } from './highlight-sheet';
import { LinkSheet } from './link-sheet';
import { SearchSheet } from './search-sheet';

export type OpenSheet =
  | { name: 'contents' | 'search' | 'appearance' | 'end' }
  | { name: 'highlight'; id: string }
  | { name: 'link'; link: Link };

interface SheetsProps extends OpenBook {
  sheet: OpenSheet | null;
  appearance: Appearance;
  onChoose: (change: Partial<Appearance>) => void;
  onJump: Jump;
  onClose: () => void;
}

export function Sheets({ sheet, ...props }: SheetsProps): ReactNode {
  const { t } = useTranslation('reader');
  // Kept here, so that the next match is two taps away.
  const [query, setQuery] = useState('');
  switch (sheet?.name) {
    case undefined:
      return null;
    case 'contents':
      return <ContentsSheet {...props} />;
    case 'search':
      return <SearchSheet {...props} query={query} onQuery={setQuery} />;
    case 'appearance':
      return <AppearanceSheet {...props} />;
    case 'highlight':
      return <HighlightSheet {...props} id={sheet.id} />;
    case 'link':
      return <LinkSheet {...props} link={sheet.link} />;
    case 'end':
      return (
        <Sheet title={t('end')} onClose={props.onClose}>
          <bdi>{props.book.title}</bdi>
          {navigator.onLine && <Finished bookId={props.book.bookId} />}
        </Sheet>
      );
  }
}
