import type { Book } from '@anaquel/catalog';
import { chooseOffer, offersOf } from '@anaquel/files';
import type { BotContext } from '../handling/bot-context';
import { inRows, type Keyboard } from '../messages/view';
import { GET_BOOK, MORE_FORMATS } from '../readers/buttons';
import { offerLabel } from './book-text';

/** Every device but a Kobo's own reader and an old Kindle takes it. */
const USUAL_FORMAT = 'epub';

/** The reader's own format first. Other conversions than it and EPUB wait behind a button, unless `showsAll`. */
export function formatButtons(ctx: BotContext, book: Book, showsAll: boolean): Keyboard {
  const offers = offersOf(book).filter(({ format }) => GET_BOOK.fits(book.id, format));
  const best = chooseOffer(offers, { preferred: ctx.preferences?.preferredFormat });
  const shown = offers.filter(
    (offer) => showsAll || offer === best || !offer.converted || offer.format === USUAL_FORMAT,
  );
  const buttons = shown
    .toSorted((a, b) => Number(b === best) - Number(a === best))
    .map((offer) => GET_BOOK.with(`⬇️ ${offerLabel(offer, ctx.locale)}`, book.id, offer.format));
  const more = shown.length < offers.length ? [MORE_FORMATS.with(ctx.t('card.moreFormats'), book.id)] : [];
  return inRows([...buttons, ...more], 2);
}
