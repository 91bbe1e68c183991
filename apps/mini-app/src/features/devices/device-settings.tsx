import { useQuery } from '@tanstack/react-query';
import { ChevronRight, type LucideIcon, Mail, Rss, Tablet } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Section } from '../../ui/page';
import { Sheet } from '../../ui/sheet';
import { OpdsForm, PairingForm } from './device-keys';
import { MailForm } from './mail-form';
import { mailQuery } from './mail-query';

interface DeviceRowProps {
  icon: LucideIcon;
  title: string;
  value?: string | null;
  children: (close: () => void) => ReactNode;
}

function DeviceRow({ icon: Icon, title, value, children }: DeviceRowProps): ReactNode {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <div>
      <button type="button" className="row device" onClick={() => setOpen(true)}>
        <Icon />
        <span>
          {title}
          {value && <bdi className="muted">{value}</bdi>}
        </span>
        <ChevronRight className="directional muted" />
      </button>
      {open && (
        <Sheet title={title} onClose={close}>
          {children(close)}
        </Sheet>
      )}
    </div>
  );
}

/** Needs the `devices` catalogue, whose words it shares with the bot. */
export function DeviceSettings(): ReactNode {
  const { t } = useTranslation(['app', 'devices']);
  const { data: mail } = useQuery(mailQuery);
  return (
    <Section title={t('devices.title')}>
      <div className="group">
        <DeviceRow icon={Rss} title={t('devices:opds.command')}>
          {() => <OpdsForm />}
        </DeviceRow>
        <DeviceRow icon={Tablet} title={t('devices:ink.command')}>
          {() => <PairingForm />}
        </DeviceRow>
        {mail?.sender && (
          <DeviceRow icon={Mail} title={t('mail.title')} value={mail.address}>
            {(close) => <MailForm setup={mail} onDone={close} />}
          </DeviceRow>
        )}
      </div>
    </Section>
  );
}
