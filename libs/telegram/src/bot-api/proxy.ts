import type { Agent } from 'node:http';
import type { Settings } from '@anaquel/platform';
import { getProxyForUrl } from 'proxy-from-env';

export type ProxySettings = Pick<Settings, 'TELEGRAM_API_ROOT' | 'TELEGRAM_PROXY'>;

/** The proxy's URL, or '' for none. The environment's is not for an own server on plain HTTP, which is local. */
export function proxyOf({ TELEGRAM_API_ROOT: root, TELEGRAM_PROXY: proxy }: ProxySettings): string {
  return proxy ?? (root.startsWith('https:') ? getProxyForUrl(root) : '');
}

/** Undefined leaves connections to Node's own agent. */
export async function proxyAgent(settings: ProxySettings): Promise<Agent | undefined> {
  const proxy = proxyOf(settings);
  if (!proxy) return undefined;
  const options = { keepAlive: true };
  if (proxy.startsWith('socks')) {
    const { SocksProxyAgent } = await import('socks-proxy-agent');
    // The proxy looks the name up, since DNS is blocked where Telegram is.
    return new SocksProxyAgent(proxy.replace(/^socks5:/, 'socks5h:'), options);
  }
  if (settings.TELEGRAM_API_ROOT.startsWith('https:')) {
    return new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, options);
  }
  // Not kept alive: tinyproxy closes a connection after each answer, without saying so.
  return new (await import('http-proxy-agent')).HttpProxyAgent(proxy);
}
