import { type Stored, stored } from '../../../host/stored';

let unsaved: Stored | undefined;

/** Where the outbox keeps its changes. Apart from it, so that every launch can look without loading it. */
export function unsavedOf(readerId: number): Stored {
  return (unsaved ??= stored('localStorage', `unsaved.${readerId}`));
}
