import { createHmac } from 'node:crypto';

export interface InitDataOptions {
  authDate?: Date;
  startParam?: string;
}

/** What Telegram hands a Mini App. Signed here from Telegram's description, apart from the product's code. */
export function signInitData(token: string, user: object, options: InitDataOptions = {}): string {
  const { authDate = new Date(), startParam } = options;
  const fields = new URLSearchParams({
    user: JSON.stringify(user),
    auth_date: String(Math.floor(authDate.getTime() / 1000)),
    signature: 'abc',
    ...(startParam && { start_param: startParam }),
  });
  const lines = [...fields].map(([key, value]) => `${key}=${value}`).sort();
  const secret = createHmac('sha256', 'WebAppData').update(token).digest();
  fields.set('hash', createHmac('sha256', secret).update(lines.join('\n')).digest('hex'));
  return fields.toString().replaceAll('+', '%20');
}
