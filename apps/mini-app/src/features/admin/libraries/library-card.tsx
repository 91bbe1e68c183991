import type { LibraryStatus } from '@anaquel/contracts';
import { FileCheck, FileWarning, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { Button } from '../../../ui/button';
import { EmptyState } from '../../../ui/empty-state';
import { Notice } from '../../../ui/notice';
import { Pairs } from '../../../ui/pairs';
import { Sheet } from '../../../ui/sheet';
import { ActionButton } from '../parts/action';
import { Card } from '../parts/card';
import { Entry, StateLabel } from '../parts/entry';
import { List } from '../parts/list';
import { dotted, useWords } from '../parts/words';

interface LibraryProps {
  library: LibraryStatus;
}

function ScanReport({ library }: LibraryProps): ReactNode {
  const { t } = useWords();
  return (
    <List
      label={t('library.report')}
      route="GET /admin/libraries/:id/problems"
      input={{ id: library.id }}
      version={library.lastScan?.endedAt}
      idOf={({ path, cause }) => `${cause}/${path}`}
      empty={<EmptyState icon={FileCheck} title={t('library.noProblems')} />}
    >
      {({ path, detail, listed }) => (
        <Entry title={path} lines={[detail, <em>{t(listed ? 'library.listed' : 'library.leftOut')}</em>]} />
      )}
    </List>
  );
}

function Trouble({ library }: LibraryProps): ReactNode {
  const { id, name, reason, problem, lacksBookFolders, vanished } = library;
  const { t } = useWords();
  const text = reason === 'mostly-gone' ? t('owner:alert.meanwhile') : problem;
  const fault = t(lacksBookFolders ? 'library.noBookFolders' : 'library.scanFailed');
  return (
    <Notice title={reason ? t(`owner:alert.reason.${reason}`) : fault} text={text}>
      {vanished > 0 && (
        <ActionButton
          danger
          call={() => api('POST /admin/libraries/:id/deletion', { id, books: vanished })}
          question={{
            title: name,
            text: t('library.deletionWarning', { count: vanished }),
            yes: t('library.remove'),
          }}
        >
          {t('owner:alert.confirmDeletion', { count: vanished })}
        </ActionButton>
      )}
    </Notice>
  );
}

export function LibraryCard({ library }: LibraryProps): ReactNode {
  const { t, number, moment, span } = useWords();
  const [reporting, setReporting] = useState(false);
  const { id, name, state, lastScan } = library;
  const changed = lastScan && lastScan.added + lastScan.changed + lastScan.removed > 0;
  return (
    <Card
      title={name}
      aside={<StateLabel tone={state === 'online' ? 'good' : 'bad'}>{t(`library.${state}`)}</StateLabel>}
    >
      <p className="note path" dir="ltr">
        {library.path}
      </p>
      {(library.reason ?? library.problem) && <Trouble library={library} />}
      <Pairs
        look="readings"
        pairs={[
          [t(`library.kind.${library.kind}`), t('app:common.books', { count: library.books })],
          [t('library.changes'), t(`library.watching.${library.watching}`)],
          [
            t('library.lastScan'),
            lastScan
              ? dotted(moment(lastScan.endedAt), span(lastScan.seconds, 'second'))
              : t('library.never'),
          ],
        ]}
      />
      {changed && <p className="note">{t('owner:scan.changes', { ...lastScan })}</p>}
      <div className="actions">
        <ActionButton
          call={() => api('POST /admin/libraries/:id/scans', { id })}
          icon={RefreshCw}
          news={t('scan.started')}
        >
          {t('scan.one')}
        </ActionButton>
        <Button icon={lastScan?.problems ? FileWarning : FileCheck} onClick={() => setReporting(true)}>
          {dotted(t('library.report'), lastScan?.problems ? number(lastScan.problems) : null)}
        </Button>
      </div>
      {reporting && (
        <Sheet title={t('library.report')} onClose={() => setReporting(false)}>
          <ScanReport library={library} />
        </Sheet>
      )}
    </Card>
  );
}
