import type { WishDetails } from '@anaquel/contracts';
import { Bell } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Button } from '../../../ui/button';
import { EmptyState } from '../../../ui/empty-state';
import { useAddressState } from '../../../ui/use-address-state';
import { Entry, StateLabel } from '../parts/entry';
import { ChipChoice } from '../parts/fields';
import { List } from '../parts/list';
import { useWords } from '../parts/words';
import { nameOf } from '../people/names';
import { BookChooser, DeclineForm } from './wish-answers';

const STATUSES = ['open', 'met', 'declined'] as const;

function WishEntry({ wish }: { wish: WishDetails }): ReactNode {
  const words = useWords();
  const { t, date } = words;
  const [sheet, setSheet] = useState<'choose' | 'decline'>();
  const close = (): void => setSheet(undefined);
  const { text, votes, status, askedAt, askedBy, book, reason } = wish;
  const names = [...askedBy.map((reader) => nameOf(words, reader)), ...(votes > askedBy.length ? ['…'] : [])];
  return (
    <Entry
      title={text}
      state={<StateLabel tone="plain">{t('wishes:admin.votes', { count: votes })}</StateLabel>}
      lines={[
        t('wishes:admin.askedBy', { names: names.join(', ') }),
        date(askedAt),
        book && <Link href={`/books/${book.id}`}>{book.title}</Link>,
        reason && t('wishes:reader.reason', { reason }),
      ]}
    >
      {status === 'open' && (
        <>
          <Button onClick={() => setSheet('choose')}>{t('wishes:admin.choose')}</Button>
          <Button data-danger onClick={() => setSheet('decline')}>
            {t('wishes:admin.decline')}
          </Button>
        </>
      )}
      {sheet === 'choose' && <BookChooser wish={wish} onClose={close} />}
      {sheet === 'decline' && <DeclineForm wish={wish} onClose={close} />}
    </Entry>
  );
}

export function WishesPage(): ReactNode {
  const { t } = useWords();
  const [{ list }, change] = useAddressState('/admin/wishes', ['list']);
  const status = STATUSES.find((name) => name === list) ?? 'open';
  const isOpen = status === 'open';
  return (
    <div className="stack column">
      <ChipChoice
        label={t('show')}
        value={status}
        choices={STATUSES.map((value) => ({ value, text: t(`wishes:admin.status.${value}`) }))}
        onChange={(value) => change({ list: value })}
      />
      <List
        label={t('wishes:admin.title')}
        route="GET /admin/wishes"
        input={{ status }}
        idOf={({ id }) => id}
        empty={
          <EmptyState
            icon={Bell}
            title={t('wishes:admin.none')}
            text={isOpen ? t('wishes:admin.noneHint') : undefined}
          />
        }
        footer={isOpen && <p className="note">{t('wishes:admin.howInPanel')}</p>}
      >
        {(wish) => <WishEntry wish={wish} />}
      </List>
    </div>
  );
}
