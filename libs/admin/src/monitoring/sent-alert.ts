import { EntitySchema } from 'typeorm';

/** An admin has been told that this is wrong, and not yet that it is over. */
interface SentAlert {
  subject: string;
  adminId: number;
}

export const SentAlertEntity = new EntitySchema<SentAlert>({
  name: 'sent_alerts',
  columns: { subject: { type: 'text', primary: true }, adminId: { type: 'integer', primary: true } },
});
