import type { Host } from './host';
import { stored } from './stored';

export const sessionToken = stored('localStorage', 'token');

export function createBrowserHost(): Host {
  // A sign-in link pasted into an open tab changes only the fragment.
  addEventListener('hashchange', () => {
    if (location.hash.startsWith('#login=')) location.reload();
  });

  return {
    kind: 'browser',
    languages: navigator.languages,
    credential() {
      const token = sessionToken.read();
      return token && `Bearer ${token}`;
    },
    signOut: () => sessionToken.write(null),
    ready: () => undefined,
    haptic: () => undefined,
    allowMessages: () => Promise.resolve(true),
    download({ url, fileName }) {
      Object.assign(document.createElement('a'), { href: url, download: fileName }).click();
    },
    async share({ id, title }) {
      const url = `${location.origin}/books/${id}`;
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
