import type { BookDetail } from '@anaquel/contracts';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { withQuery } from '../../api/client';
import { useMe } from '../../api/session';
import { Button } from '../../ui/button';
import { type Pair, Pairs } from '../../ui/pairs';
import { languageNames } from '../../ui/wording';
import { EditButton } from '../inbox/load-inbox';

/** Characters. A longer synopsis is folded, so that the rest of the page is within reach. */
const LONG_SYNOPSIS = 700;

function Synopsis({ text, language }: { text: string; language: string | null }): ReactNode {
  const { t } = useTranslation();
  const [folded, setFolded] = useState(text.length > LONG_SYNOPSIS);
  return (
    <div>
      <div className="synopsis" data-folded={folded} lang={language ?? undefined}>
        {text.split(/\n+/).map((paragraph, index) => (
          <p key={index} dir="auto">
            {paragraph}
          </p>
        ))}
      </div>
      {folded && (
        <Button look="plain" onClick={() => setFolded(false)}>
          {t('book.readMore')}
        </Button>
      )}
    </div>
  );
}

export function BookDetails({ book }: { book: BookDetail }): ReactNode {
  const { t, i18n } = useTranslation();
  const { role, mayAddBooks } = useMe();
  const facts: Pair[] = [
    [t('facts.year'), book.year],
    [t('facts.language'), languageNames(book.languages, i18n.language)],
    [t('facts.publisher'), book.publisher],
    ['ISBN', book.identifiers['isbn']],
    ...book.columns.map(({ name, value }): Pair => [name, value]),
  ];

  return (
    <div className="book-details">
      {book.description && <Synopsis text={book.description} language={book.language} />}
      {book.tags.length > 0 && (
        <nav className="chips" aria-label={t('browse.tags')}>
          {book.tags.map((tag) => (
            <Link key={tag} href={withQuery('/search', { tag, sort: 'best' })} className="chip">
              <span dir="auto">{tag}</span>
            </Link>
          ))}
        </nav>
      )}
      <Pairs look="facts" pairs={facts.filter(([, value]) => Boolean(value))} />
      {mayAddBooks && <EditButton book={book} />}
      {role === 'admin' && (
        <div>
          <Link href={withQuery('/admin/books', { book: book.id })} className="button plain">
            {t('book.manage')}
          </Link>
        </div>
      )}
    </div>
  );
}
