import type { DownloadLink } from '@anaquel/contracts';

export interface MainButtonState {
  text: string;
  busy: boolean;
}

interface SharedPage {
  /** A book, unless it says otherwise. */
  kind?: 'book' | 'list';
  id: string;
  title: string;
  botUsername: string | null;
}

type Haptic = 'selection' | 'success' | 'error';

/** What the app needs from its surroundings: a Telegram client or a plain browser. */
export interface Host {
  kind: 'telegram' | 'browser';
  /** The languages of the surroundings, most wanted first. */
  languages: readonly (string | undefined)[];
  /** The `Authorization` header. */
  credential(): string | null;
  /** Call when the first page is on screen. */
  ready(): void;
  haptic(kind: Haptic): void;
  /** Resolves to whether the bot may write to the reader, asking first if need be. */
  allowMessages(): Promise<boolean>;
  download(link: DownloadLink): void;
  /** Opens a page of another site, outside the app. */
  openLink(url: string): void;
  /** Takes the whole screen, until the returned function is called. */
  fillScreen?: () => () => void;
  /** Gives the host's own bars a colour, until the returned function is called. */
  tint?: (color: string) => () => void;
  share(page: SharedPage): Promise<'shared' | 'copied'>;
  /** Leaves the app for the chat with this bot, or for the chat that it was opened from. */
  openChat?: (botUsername: string | null) => void;
  /** Forgets a credential that this device keeps. */
  signOut?: () => void;
  /** The host's own buttons, if it has any. Each call shows one and returns the function that hides it. */
  buttons?: {
    back(onPress: () => void): () => void;
    main(state: MainButtonState, onPress: () => void): () => void;
  };
}
