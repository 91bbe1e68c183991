// Apart from the reader's code, so that any page can look without loading it.
import { type Stored, stored } from '../../../host/stored';

let unsaved: Stored | undefined;

/** The outbox's changes. */
export function unsavedOf(readerId: number): Stored {
  return (unsaved ??= stored('localStorage', `unsaved.${readerId}`));
}

/** Where this device last was in each book. */
export function placesOf(readerId: number): Stored {
  return stored('localStorage', `places.${readerId}`);
}

/** Places that the server has yet to get are kept. */
export function forgetPlaces(readerId: number): void {
  if (!unsavedOf(readerId).read()) placesOf(readerId).write(null);
}
