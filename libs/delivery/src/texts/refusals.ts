import { type Locale, translator } from '@anaquel/i18n';
import { Problem } from '@anaquel/platform';

const HTTP_STATUS = {
  'book-not-found': 404,
  'format-not-found': 404,
  'series-not-found': 404,
  'series-too-long': 422,
  'no-chat': 409,
  'no-mail-address': 409,
  'mail-format': 422,
  'mail-too-large': 422,
  'quota-reached': 429,
  'too-many-waiting': 429,
  'library-offline': 503,
  'file-unreadable': 404,
};

/** A request that was not accepted, and so left nothing in the ledger. */
export interface Refused {
  refused: keyof typeof HTTP_STATUS;
}

export async function refusalText({ refused }: Refused, locale: Locale): Promise<string> {
  return (await translator(locale, 'delivery'))(`refused.${refused}`);
}

export async function refusalProblem(refusal: Refused, locale: Locale): Promise<Problem> {
  return new Problem(HTTP_STATUS[refusal.refused], refusal.refused, await refusalText(refusal, locale));
}
