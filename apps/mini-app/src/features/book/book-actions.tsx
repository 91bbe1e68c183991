import type { BookItem } from '@anaquel/contracts';
import { formatSize } from '@anaquel/i18n';
import { useQuery } from '@tanstack/react-query';
import type { TFunction } from 'i18next';
import { Check, Download, Mail, Send, Share2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '../../api/session';
import { host } from '../../host/current-host';
import { Button } from '../../ui/button';
import { ErrorNotice } from '../../ui/error-state';
import { MainButton } from '../../ui/main-button';
import { toast } from '../../ui/toast';
import { type Transfer, useDownload, useMail, useSend, useSendsFirst } from '../delivery/use-delivery';
import { mailQuery } from '../devices/mail-query';
import { FavoriteButton } from '../shelf/favorite-button';

function sendText({ state, position }: Transfer, format: string, t: TFunction): string {
  if (state === 'idle') return t('send.format', { format });
  if (state === 'done') return t(host.openChat ? 'send.openChat' : 'send.done');
  return position ? t('send.waiting', { position }) : t('send.sending');
}

interface FormatPickerProps {
  formats: BookItem['formats'];
  value: string;
  onChange: (format: string) => void;
}

function FormatPicker({ formats, value, onChange }: FormatPickerProps): ReactNode {
  const { t, i18n } = useTranslation();
  return (
    <div className="formats" role="radiogroup" aria-label={t('facts.format')}>
      {formats.map(({ format, size }) => (
        <label key={format} className="chip" data-active={format === value}>
          <input type="radio" name="format" checked={format === value} onChange={() => onChange(format)} />
          <strong>{format.toUpperCase()}</strong>
          <bdi>{formatSize(size, i18n.language)}</bdi>
        </label>
      ))}
    </div>
  );
}

export function BookActions({ book }: { book: BookItem }): ReactNode {
  const { t } = useTranslation();
  const { hasChat, preferredFormat, botUsername } = useMe();
  const [picked, setPicked] = useState(preferredFormat);
  const format = (book.formats.find((file) => file.format === picked) ?? book.formats[0])?.format ?? '';
  const label = format.toUpperCase();

  const [last, setLast] = useState<'send' | 'download' | 'mail'>();
  const sending = useSend(book.id, (error) => error || toast(t('send.done')));
  const downloading = useDownload(book.id);
  const { data: mailSetup } = useQuery(mailQuery);
  const address = mailSetup?.sender && mailSetup.address;
  const mailing = useMail(book.id, (error) => error || toast(t('mail.done', { address })));
  const error = last && { send: sending, download: downloading, mail: mailing }[last].error;
  // Another format can be asked for while one is on its way.
  const send: Transfer = sending.format === format ? sending : { ...sending, state: 'idle' };
  const sendsFirst = useSendsFirst();

  const sendButton = {
    icon: send.state === 'done' ? Check : Send,
    busy: send.state === 'busy',
    onClick() {
      if (send.state === 'done' && host.openChat) return host.openChat(botUsername);
      setLast('send');
      sending.start(format);
    },
  };
  const downloadButton = {
    icon: Download,
    busy: downloading.state === 'busy',
    onClick() {
      setLast('download');
      downloading.start(format);
    },
  };
  function mail(): void {
    setLast('mail');
    mailing.start(format);
  }
  async function share(): Promise<void> {
    if ((await host.share({ ...book, botUsername })) === 'copied') toast(t('book.linkCopied'));
  }

  return (
    <div className="book-actions">
      <FormatPicker formats={book.formats} value={format} onChange={setPicked} />
      <div className="book-buttons">
        {sendsFirst ? (
          <MainButton {...sendButton} text={sendText(send, label, t)} />
        ) : (
          <MainButton {...downloadButton} text={t('book.downloadFormat', { format: label })} />
        )}
        <FavoriteButton bookId={book.id} />
        {hasChat && (
          <Button look="tile" {...(sendsFirst ? downloadButton : sendButton)}>
            {t(sendsFirst ? 'book.download' : 'send.toChat')}
          </Button>
        )}
        {address && (
          <Button
            look="tile"
            icon={mailing.state === 'done' ? Check : Mail}
            busy={mailing.state === 'busy'}
            onClick={mail}
          >
            {t('mail.send')}
          </Button>
        )}
        <Button look="tile" icon={Share2} onClick={() => void share().catch(toast)}>
          {t('book.share')}
        </Button>
      </div>
      {error && <ErrorNotice error={error} />}
    </div>
  );
}
