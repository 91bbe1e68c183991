import { resource } from '../../api/query-client';

export const mailQuery = resource('GET /me/mail');
