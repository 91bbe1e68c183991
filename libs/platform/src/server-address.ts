import { networkInterfaces } from 'node:os';
import type { Settings } from './settings/settings';

/** A container's own addresses are of no use outside it. Docker's bridges on a host are mostly in 172.16/12. */
function addressOnNetwork(): string | undefined {
  if (['docker', 'podman'].includes(process.env['container'] ?? '')) return undefined;
  const addresses = Object.values(networkInterfaces())
    .flatMap((infos) => infos ?? [])
    .filter(
      ({ family, internal, address }) => family === 'IPv4' && !internal && !address.startsWith('169.254.'),
    )
    .map(({ address }) => address);
  return addresses.find((address) => /^(192\.168|10)\./.test(address)) ?? addresses[0];
}

/** Where this server can be reached. */
export class ServerAddress {
  /** With PORT=0, the system's choice once the port is open. */
  port: number;

  constructor(private readonly settings: Settings) {
    this.port = settings.PORT;
  }

  /** From this machine. */
  get local(): string {
    const { HOST } = this.settings;
    const host = { '0.0.0.0': '127.0.0.1', '::': '::1' }[HOST] ?? HOST;
    return `http://${host.includes(':') ? `[${host}]` : host}:${this.port}`;
  }

  /** From another device, such as an e-reader. Null when there is no such address, or it is not known. */
  get forDevices(): string | null {
    const { PUBLIC_URL, HOST } = this.settings;
    if (PUBLIC_URL) return PUBLIC_URL;
    if (HOST !== '0.0.0.0' && HOST !== '::') return /^(127\.|localhost$|::1$)/.test(HOST) ? null : this.local;
    const address = addressOnNetwork();
    return address ? `http://${address}:${this.port}` : null;
  }

  /** For links that people open. */
  get forLinks(): string {
    return this.settings.PUBLIC_URL ?? this.local;
  }
}
