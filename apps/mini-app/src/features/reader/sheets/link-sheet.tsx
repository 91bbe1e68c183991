import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { host } from '../../../host/current-host';
import { Button } from '../../../ui/button';
import { Sheet } from '../../../ui/sheet';
import type { Jump } from '../open-book';
import type { Link } from '../views/links';

/** A note in place, or the address of a link that would leave the library. */
export function LinkSheet({
  link,
  onJump,
  onClose,
}: {
  link: Link;
  onJump: Jump;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation('reader');
  if ('url' in link) {
    return (
      <Sheet title={t('link.outside')} onClose={onClose}>
        <p dir="ltr">{link.url}</p>
        <Button icon={ExternalLink} onClick={() => host.openLink(link.url)}>
          {t('link.open')}
        </Button>
      </Sheet>
    );
  }
  return (
    <Sheet title={t('marks.note')} onClose={onClose}>
      {link.note?.map((paragraph, index) => (
        <p key={index} className="reader-footnote" dir="auto">
          {paragraph}
        </p>
      ))}
      {!link.isOnlyInPlace && (
        <Button look="plain" onClick={() => onJump(link.destination)}>
          {t('link.goToNote')}
        </Button>
      )}
    </Sheet>
  );
}
