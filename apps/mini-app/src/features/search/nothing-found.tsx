import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '../../api/session';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { Notice } from '../../ui/notice';
import { WishButton } from '../follows/wish-button';
import { isFiltered, type SearchProps } from './search-state';

interface NothingFoundProps extends SearchProps {
  /** The book that the reader seems to be asking for. */
  wanted?: string;
  /** Whether the nearest books follow. */
  brief?: boolean;
}

/** Says that a search did not find its book, and what the reader can do about it. */
export function NothingFound({ search, change, wanted, brief }: NothingFoundProps): ReactNode {
  const { t } = useTranslation();
  const { hasChat } = useMe();
  // Behind a filter, the library may well have it.
  const lacking = wanted && !isFiltered(search) ? wanted : undefined;
  const lack = lacking && t('search.notHere', { query: lacking });
  const offer = isFiltered(search) ? (
    <Button onClick={() => change({ language: '', format: '', tag: '', library: '' })}>
      {t('search.removeFilters')}
    </Button>
  ) : (
    hasChat && lacking && <WishButton text={lacking} />
  );

  return brief ? (
    <Notice calm icon={SearchX} title={lack ?? t('search.nothing')}>
      {offer}
    </Notice>
  ) : (
    <EmptyState icon={SearchX} title={t('search.nothing')} text={lack ?? t('search.nothingHint')}>
      {offer}
    </EmptyState>
  );
}
