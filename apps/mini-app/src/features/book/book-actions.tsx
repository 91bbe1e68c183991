import { type BookDetail, type BookItem, MAIL_FORMATS } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import type { TFunction } from 'i18next';
import { BookOpen, Check, Download, Hourglass, Mail, Send, Share2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { useMe } from '../../api/session';
import { host } from '../../host/current-host';
import { Button } from '../../ui/button';
import { ErrorNotice, reveal } from '../../ui/error-state';
import { MainButton } from '../../ui/main-button';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { stateText } from '../delivery/requests';
import { type Transfer, useSendsFirst, useTransfer } from '../delivery/use-delivery';
import { mailQuery } from '../devices/mail-query';
import { readerAddress } from '../reader/address';
import { AddToList } from '../curated-lists/add-to-list';
import { FavoriteButton } from '../shelf/favorite-button';
import { FormatPicker, type Offer } from './format-picker';

function sendText({ state, request }: Transfer, format: string, t: TFunction): string {
  if (state === 'idle') return t('send.format', { format });
  if (state === 'done') return t(host.openChat ? 'send.openChat' : 'send.done');
  if (request?.delay) return t('send.delayed');
  return request?.position ? t('send.waiting', { position: request.position }) : t('send.sending');
}

/** Why a transfer was refused, failed or waits. */
function TransferNotice({
  transfer: { state, request, refusal, askedHere },
}: {
  transfer: Transfer;
}): ReactNode {
  const { t } = useTranslation();
  if (refusal) return <ErrorNotice error={refusal} />;
  if (request?.delay) return <Notice calm icon={Hourglass} title={t('send.delayed')} text={request.delay} />;
  if (request?.status !== 'failed' || state === 'busy') return null;
  return (
    <Notice
      ref={askedHere ? reveal : undefined}
      title={t('errors.notDelivered')}
      text={stateText(request, t)}
    />
  );
}

export function BookActions({ book }: { book: BookItem & Partial<BookDetail> }): ReactNode {
  const { t } = useTranslation();
  const { hasChat, preferredFormat, botUsername } = useMe();
  const sendsFirst = useSendsFirst();
  const { data: mail } = useQuery(mailQuery);
  const offers: Offer[] = [...book.formats, ...(book.conversions ?? []).map((format) => ({ format }))];
  const [picked, setPicked] = useState(preferredFormat);
  const format = (offers.find((offer) => offer.format === picked) ?? offers[0])?.format ?? '';
  const label = format.toUpperCase();
  const reader = readerAddress(book, picked === preferredFormat ? undefined : format);

  const mailable = offers.filter(
    (offer) => MAIL_FORMATS.includes(offer.format) && (offer.size ?? 0) <= (mail?.maxBytes ?? 0),
  );
  const canMail = mail?.sender && mail.address && mailable.length > 0;

  const options = { bookId: book.id, format, showsRefusal: true };
  const send = useTransfer({ ...options, channel: 'chat' });
  const download = useTransfer({ ...options, channel: 'download' });
  // With no format named, the server makes the copy that suits an e-reader.
  const mailing = useTransfer({
    ...options,
    channel: 'email',
    format: format === 'pdf' ? format : undefined,
  });

  const sendButton = {
    icon: send.state === 'done' ? Check : Send,
    busy: send.state === 'busy',
    onClick: () => (send.state === 'done' && host.openChat ? host.openChat(botUsername) : send.start()),
  };
  const downloadButton = { icon: Download, busy: download.state === 'busy', onClick: download.start };
  async function share(): Promise<void> {
    if ((await host.share({ ...book, botUsername })) === 'copied') toast(t('book.linkCopied'));
  }

  return (
    <div className="book-actions">
      <FormatPicker offers={offers} value={format} onChange={setPicked} />
      <div className="book-buttons">
        {reader && (
          <Link href={reader} className="button filled">
            <BookOpen />
            {t('book.readHere')}
          </Link>
        )}
        {sendsFirst ? (
          <MainButton {...sendButton} text={sendText(send, label, t)} />
        ) : (
          <MainButton {...downloadButton} text={t('book.downloadFormat', { format: label })} />
        )}
        <FavoriteButton bookId={book.id} />
        <AddToList bookId={book.id} />
        {hasChat && (
          <Button look="tile" {...(sendsFirst ? downloadButton : sendButton)}>
            {t(sendsFirst ? 'book.download' : 'send.toChat')}
          </Button>
        )}
        {canMail && (
          <Button
            look="tile"
            icon={mailing.state === 'done' ? Check : Mail}
            busy={mailing.state === 'busy'}
            onClick={mailing.start}
          >
            {t('mail.send')}
          </Button>
        )}
        <Button look="tile" icon={Share2} onClick={() => void share().catch(toast)}>
          {t('book.share')}
        </Button>
      </div>
      <TransferNotice transfer={send} />
      <TransferNotice transfer={download} />
      <TransferNotice transfer={mailing} />
    </div>
  );
}
