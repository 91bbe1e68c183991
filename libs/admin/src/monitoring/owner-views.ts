import type { Activity, AdminStatus, DeliveryTrouble, LibraryStatus } from '@anaquel/contracts';
import { formatSize, type Locale, type Translator } from '@anaquel/i18n';
import { bold, Button, code, lines, paragraphs, type Text, type View } from '@anaquel/telegram';

type T = Translator<'owner'>;

/** Fields: the library's id, and the number of books that the button names. */
export const CONFIRM_DELETION = new Button('delete-missing');

function libraryLine(t: T, { name, books, state }: LibraryStatus): Text {
  return [
    state === 'online' ? '🟢 ' : '🔴 ',
    bold(name),
    ' · ',
    t('books', { count: books }),
    state === 'offline' && [' · ', t('offline')],
  ];
}

export function statsView(
  t: T,
  locale: Locale,
  status: AdminStatus,
  { queue, searches, memoryBytes }: Activity,
): Text {
  const { sent, mailed, failed, downloads, bytesSaved } = queue.totals;
  return paragraphs(
    lines(
      ...status.libraries.map((library) => libraryLine(t, library)),
      status.hiddenBooks > 0 && t('stats.hidden', { number: status.hiddenBooks }),
      status.scanning && t('scan.running'),
    ),
    lines(
      t('stats.searches', { number: searches.reduce((sum, hour) => sum + hour.searches, 0) }),
      t('stats.sent', { number: sent + mailed }),
      t('stats.downloads', { number: downloads }),
      t('stats.failed', { number: failed }),
      t('stats.waiting', { number: queue.waiting + queue.sending }),
      t('stats.notUploaded', { size: formatSize(bytesSaved, locale) }),
      t('stats.memory', { size: formatSize(memoryBytes, locale) }),
    ),
    queue.paused && t('stats.paused'),
    queue.trouble && troubleText(t, queue.trouble),
  );
}

/** `since` keeps an earlier scan's figures out, since a scan that finds no change leaves them as they were. */
export function scanResultView(t: T, libraries: LibraryStatus[], since: Date): Text {
  return paragraphs(
    t('scan.ended'),
    ...libraries.map((library) => {
      const scan = library.lastScan && new Date(library.lastScan.endedAt) >= since ? library.lastScan : null;
      const { added = 0, changed = 0, removed = 0 } = scan ?? {};
      const problems = library.lastScan?.problems ?? 0;
      return lines(
        libraryLine(t, library),
        library.problem ??
          (added + changed + removed > 0
            ? t('scan.changes', { added, changed, removed })
            : t('scan.noChange')),
        problems > 0 && t('scan.problems', { number: problems }),
      );
    }),
  );
}

export function offlineView(t: T, { id, name, path, reason, vanished }: LibraryStatus): View {
  return {
    text: paragraphs(
      lines(['🔴 ', t('alert.offline', { name })], code(path)),
      reason && t(`alert.reason.${reason}`),
      t('alert.meanwhile'),
    ),
    buttons:
      vanished > 0
        ? [[CONFIRM_DELETION.with(t('alert.confirmDeletion', { count: vanished }), id, vanished)]]
        : [],
  };
}

export function troubleText(t: T, { reason }: DeliveryTrouble): Text {
  return ['🔴 ', t(`alert.deliveries.${reason}`), ' ', t('alert.requestsKept')];
}
