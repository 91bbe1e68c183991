import { type Locale, translator } from '@anaquel/i18n';
import { type Caller, Refusal, type RefusalKind } from '@anaquel/platform';

const KINDS = {
  'book-not-found': 'not-found',
  'format-not-found': 'not-found',
  'series-not-found': 'not-found',
  'series-too-long': 'impossible',
  'no-chat': 'conflict',
  'no-mail-address': 'conflict',
  'mail-format': 'impossible',
  'mail-too-large': 'impossible',
  'quota-reached': 'too-many',
  'too-many-waiting': 'too-many',
  'library-offline': 'unavailable',
  'file-unreadable': 'not-found',
} satisfies Record<string, RefusalKind>;

/** A request that was not accepted, and so left nothing in the ledger. */
export interface Refused {
  refused: keyof typeof KINDS;
}

export async function refusalText({ refused }: Refused, locale: Locale): Promise<string> {
  return (await translator(locale, 'delivery'))(`refused.${refused}`);
}

export async function refusalOf(refusal: Refused, { locale }: Caller): Promise<Refusal> {
  return new Refusal(KINDS[refusal.refused], refusal.refused, await refusalText(refusal, locale));
}

export async function unlessRefused<Result extends object>(
  result: Result | Refused,
  caller: Caller,
): Promise<Result> {
  if ('refused' in result) throw await refusalOf(result, caller);
  return result;
}
