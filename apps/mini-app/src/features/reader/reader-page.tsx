import type { BookParts, Reading } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { BookX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useSearchParams } from 'wouter';
import { api, codeOf, statusOf } from '../../api/client';
import { EmptyState } from '../../ui/empty-state';
import { ErrorState } from '../../ui/error-state';
import { Spinner } from '../../ui/spinner';
import { Reader } from './reader';
import styles from './reader.css?inline';

// Inside the script, the styles cost no request of their own.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

async function openBook(id: string, format: string | null): Promise<{ book: BookParts; reading: Reading }> {
  const [book, reading] = await Promise.all([
    api('GET /books/:id/parts', { id, format }),
    api('GET /books/:id/reading', { id }),
  ]);
  const begun = book.formats.find((other) => other === reading.place?.format);
  if (format || !begun || begun === book.format) return { book, reading };
  return { book: await api('GET /books/:id/parts', { id, format: begun }), reading };
}

function Unopened({ id, error, retry }: { id: string; error: Error; retry: () => void }): ReactNode {
  const { t } = useTranslation(['reader', 'app']);
  const isFinal = statusOf(error) === 422 || codeOf(error) === 'format-not-found';
  return (
    <main className="reader-unopened">
      {isFinal ? (
        <EmptyState icon={BookX} title={t('problems.title')} text={error.message} />
      ) : (
        <ErrorState error={error} retry={retry} />
      )}
      <Link className="link" href={`/books/${id}`} replace>
        {t('app:common.back')}
      </Link>
    </main>
  );
}

export function ReaderPage({ id }: { id: string }): ReactNode {
  const format = useSearchParams()[0].get('format');
  const [opening, setOpening] = useState<{ number: number; failure?: Error }>({ number: 0 });
  const { data, error } = useQuery({
    queryKey: ['open book', id, format, opening.number],
    queryFn: () => openBook(id, format),
    staleTime: Infinity,
    gcTime: 0,
  });
  const reopen = (): void => setOpening({ number: opening.number + 1 });
  const failure = opening.failure ?? error;
  if (failure) return <Unopened id={id} error={failure} retry={reopen} />;
  if (!data) return <Spinner page />;
  return (
    <Reader
      {...data}
      onFileChanged={reopen}
      onFailure={(cause) => setOpening({ ...opening, failure: cause })}
    />
  );
}
