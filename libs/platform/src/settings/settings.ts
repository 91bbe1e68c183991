import { sep } from 'node:path';
import { z } from 'zod';
import { OwnerError } from '../owner-error';
import { accessSettings } from './access-settings';
import { deliverySettings } from './delivery-settings';
import { librarySettings } from './library-settings';
import { mailSettings } from './mail-settings';
import { serverSettings } from './server-settings';
import { TELEGRAM_CLOUD_API, telegramSettings } from './telegram-settings';

const settingsSchema = z
  .object({
    ...serverSettings,
    ...librarySettings,
    ...telegramSettings,
    ...accessSettings,
    ...deliverySettings,
    ...mailSettings,
  })
  .transform((values) => ({
    ...values,
    TELEGRAM_UPDATES: values.TELEGRAM_UPDATES ?? (values.PUBLIC_URL ? 'webhook' : 'polling'),
    TRUST_PROXY: values.TRUST_PROXY ?? (values.PUBLIC_URL ? ['loopback'] : []),
  }));

export const SETTING_NAMES = Object.keys(settingsSchema.in.shape);

type SettingValues = Readonly<z.output<typeof settingsSchema>>;

/** The validated settings, under their environment names. A class, so that Nest can inject it by type. */
export class Settings extends (Object as unknown as new () => SettingValues) {}

type Environment = Record<string, string | undefined>;

/** Docker's `--env-file` and systemd keep the quotes that people paste around a value, and editors curl them. */
function unquoted(value: string | undefined): string | undefined {
  return (
    value
      ?.trim()
      .replace(/^(["'])(.*)\1$|^[“‘](.*)[”’]$/s, '$2$3')
      .trim() || undefined
  );
}

function conflicts(values: SettingValues): string[] {
  const usesCloud = values.TELEGRAM_API_ROOT === TELEGRAM_CLOUD_API;
  return [
    values.PUBLIC_URL?.startsWith('http:') && usesCloud && 'PUBLIC_URL must start with https://',
    values.TELEGRAM_UPDATES === 'webhook' &&
      !values.PUBLIC_URL &&
      'TELEGRAM_UPDATES=webhook needs a PUBLIC_URL',
    values.TELEGRAM_LOCAL_API &&
      usesCloud &&
      "TELEGRAM_LOCAL_API needs your server's address in TELEGRAM_API_ROOT",
    values.LIBRARY_PATH.some((library) => `${values.BACKUP_DIR}${sep}`.startsWith(library + sep)) &&
      'BACKUP_DIR must be outside the libraries, in which Anaquel never writes',
    values.SMTP_URL && !values.MAIL_FROM && 'SMTP_URL needs the address to send from in MAIL_FROM',
  ].filter((conflict) => typeof conflict === 'string');
}

/** Errors name the setting and never repeat its value, which may be a secret. */
export function parseSettings(environment: Environment): Settings {
  const parsed = settingsSchema.safeParse(
    Object.fromEntries(SETTING_NAMES.map((name) => [name, unquoted(environment[name])])),
  );
  const faults = parsed.success
    ? conflicts(parsed.data)
    : parsed.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}`);
  if (!parsed.success || faults.length > 0) throw new OwnerError([...new Set(faults)].join('\n'));
  return parsed.data;
}
