import type { MailSetup } from '@anaquel/contracts';
import { resource } from '../../api/query-client';

export const mailQuery = resource<MailSetup>('/me/mail');
