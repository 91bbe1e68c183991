import type { BookDetail, Edition } from '@anaquel/contracts';
import { formatSize, languageName } from '@anaquel/i18n';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { resource } from '../../api/query-client';
import { BookLink } from '../../ui/book-link';
import { Button } from '../../ui/button';
import { Cover } from '../../ui/cover';
import { Section } from '../../ui/page';

const SHOWN_AT_FIRST = 6;

/** Editions share a title, or nearly, so a row leads with what tells them apart. */
function EditionRow({ edition, title }: { edition: Edition; title: string }): ReactNode {
  const { i18n } = useTranslation();
  const { language, year, publisher, formats } = edition;
  const lead = [language && languageName(language, i18n.language), year].filter(Boolean).join(' · ');
  const notes = [lead && edition.title !== title && edition.title, publisher].filter(Boolean);
  return (
    <BookLink book={edition} className="book-row">
      <Cover book={edition} size="small" />
      <span className="book-row-text">
        <strong dir="auto">{lead || edition.title}</strong>
        {notes.map((note, index) => (
          <bdi key={index} className="book-row-authors">
            {note}
          </bdi>
        ))}
        <span className="book-row-facts">
          {formats.map(({ format, size }) => (
            <span key={format} className="badge">
              {format.toUpperCase()} <bdi>{formatSize(size, i18n.language)}</bdi>
            </span>
          ))}
        </span>
      </span>
    </BookLink>
  );
}

export function Editions({ book: { id, title, editions } }: { book: BookDetail }): ReactNode {
  const { t } = useTranslation();
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const others = useQuery({ ...resource('GET /books/:id/editions', { id }), enabled: editions > 1 }).data
    ?.items;
  if (editions < 2 || !others?.length) return null;
  return (
    <Section title={t('book.otherEditions')}>
      <ul className="editions">
        {others.slice(0, shown).map((edition) => (
          <li key={edition.id}>
            <EditionRow edition={edition} title={title} />
          </li>
        ))}
      </ul>
      {others.length > shown && (
        <Button look="plain" onClick={() => setShown(Infinity)}>
          {t('common.showAll')}
        </Button>
      )}
    </Section>
  );
}
