import { useQuery } from '@tanstack/react-query';
import { Mail, Rss, Tablet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Section } from '../../ui/page';
import { SheetRow } from '../../ui/sheet-row';
import { OpdsForm, PairingForm } from './device-keys';
import { MailForm } from './mail-form';
import { mailQuery } from './mail-query';

/** Needs the `devices` catalogue, whose words it shares with the bot. */
export function DeviceSettings(): ReactNode {
  const { t } = useTranslation(['app', 'devices']);
  const { data: mail } = useQuery(mailQuery);
  return (
    <Section title={t('devices.title')}>
      <div className="group">
        <SheetRow icon={Rss} title={t('devices:opds.command')}>
          {() => <OpdsForm />}
        </SheetRow>
        <SheetRow icon={Tablet} title={t('devices:ink.command')}>
          {() => <PairingForm />}
        </SheetRow>
        {mail?.sender && (
          <SheetRow icon={Mail} title={t('mail.title')} value={mail.address}>
            {(close) => <MailForm setup={mail} onDone={close} />}
          </SheetRow>
        )}
      </div>
    </Section>
  );
}
