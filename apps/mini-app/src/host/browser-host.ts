import type { Host } from './host';
import { stored } from './stored';

const storedToken = stored('localStorage', 'token');
/** A tab speaks for the person whom it shows, whatever another tab has stored since. */
let token = storedToken.read();

export function keepSessionToken(value: string | null): void {
  token = value;
  storedToken.write(value);
}

export function createBrowserHost(): Host {
  // A sign-in link pasted into an open tab changes only the fragment.
  addEventListener('hashchange', () => {
    if (location.hash.startsWith('#login=')) location.reload();
  });
  // Another tab signed in or out. A page that the browser had put to sleep hears of it on waking.
  for (const event of ['storage', 'pageshow']) {
    addEventListener(event, () => storedToken.read() !== token && location.reload());
  }

  return {
    kind: 'browser',
    languages: navigator.languages,
    credential: () => token && `Bearer ${token}`,
    signOut: () => keepSessionToken(null),
    ready: () => undefined,
    haptic: () => undefined,
    allowMessages: () => Promise.resolve(true),
    download({ url, fileName }) {
      Object.assign(document.createElement('a'), { href: url, download: fileName }).click();
    },
    openLink: (url) => void open(url, '_blank', 'noopener,noreferrer'),
    async share({ kind = 'book', id, title }) {
      const url = `${location.origin}/${kind}s/${id}`;
      if (!isSecureContext) {
        // Over plain HTTP, as on a home network, browsers offer neither sharing nor a clipboard.
        prompt(title, url);
      } else if (typeof navigator.share === 'function') {
        // Closing the system's dialog rejects.
        await navigator.share({ title, url }).catch(() => undefined);
      } else {
        await navigator.clipboard.writeText(url);
        return 'copied';
      }
      return 'shared';
    },
  };
}
