import { ALL_LANGUAGES, MAX_UPLOAD_BYTES } from '@anaquel/contracts';
import { formatSize } from '@anaquel/i18n';
import { useQuery } from '@tanstack/react-query';
import { BookPlus, Upload as UploadIcon } from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Redirect } from 'wouter';
import { resource } from '../../api/query-client';
import { useMe } from '../../api/session';
import { Button } from '../../ui/button';
import { CoverShelf } from '../../ui/cover-shelf';
import { BackButton, PageTitle, Section } from '../../ui/page';
import { addFiles, type Upload, useUploads } from './uploads';

const recentQuery = resource('GET /books', { library: 'inbox', sort: 'newest', language: ALL_LANGUAGES });

/** The whole window takes files, since a browser would open one that misses. True while some are over it. */
function useDroppedFiles(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') addFiles([...event.dataTransfer.files]);
    };
    const types = ['dragover', 'dragleave', 'drop'] as const;
    types.forEach((type) => addEventListener(type, follow));
    return () => types.forEach((type) => removeEventListener(type, follow));
  }, []);
  return isOver;
}

const UploadRow = memo(function UploadRow({ file, progress, outcome, pending, book }: Upload): ReactNode {
  const { t, i18n } = useTranslation(['inbox', 'app']);
  const size = formatSize(MAX_UPLOAD_BYTES, i18n.language);
  return (
    <li className="row" data-refused={outcome && outcome !== 'added' && outcome !== 'duplicate'}>
      <span>
        {book ? (
          <Link href={`/books/${book.id}`} className="link">
            <bdi>{book.title}</bdi>
          </Link>
        ) : (
          <bdi>{file.name}</bdi>
        )}
        {outcome ? (
          <small>{pending ? t('later') : t(`outcome.${outcome}`, { size })}</small>
        ) : (
          <progress aria-label={file.name} value={progress} />
        )}
      </span>
      {(outcome === 'failed' || outcome === 'no-room') && (
        <Button look="plain" onClick={() => addFiles([file])}>
          {t('app:common.retry')}
        </Button>
      )}
    </li>
  );
});

function AddBooks(): ReactNode {
  const { t, i18n } = useTranslation('inbox');
  const picker = useRef<HTMLInputElement>(null);
  const isOver = useDroppedFiles();
  const uploads = useUploads();
  // Not kept, or a book that was just removed would show for a moment.
  const { data: recent } = useQuery({ ...recentQuery, gcTime: 0 });
  const added = uploads.filter(({ outcome }) => outcome === 'added').length;

  return (
    <>
      <BackButton />
      <div className="add-books">
        <PageTitle>{t('add.title')}</PageTitle>
        <div className="drop-zone" data-over={isOver}>
          <BookPlus />
          <Button look="filled" icon={UploadIcon} onClick={() => picker.current?.click()}>
            {t('add.choose')}
          </Button>
          <p className="muted">{t('add.hint', { size: formatSize(MAX_UPLOAD_BYTES, i18n.language) })}</p>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              addFiles([...(target.files ?? [])]);
              target.value = '';
            }}
          />
        </div>
        <p role="status">{uploads.length > 0 && t('summary', { added, total: uploads.length })}</p>
        {uploads.length > 0 && (
          <ul className="group">
            {uploads.map((entry, index) => (
              <UploadRow key={index} {...entry} />
            ))}
          </ul>
        )}
      </div>
      {recent && recent.items.length > 0 && (
        <Section title={t('add.recent')}>
          <CoverShelf books={recent.items} />
        </Section>
      )}
    </>
  );
}

export function AddPage(): ReactNode {
  return useMe().mayAddBooks ? <AddBooks /> : <Redirect to="/" replace />;
}
