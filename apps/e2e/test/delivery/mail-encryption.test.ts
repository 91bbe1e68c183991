import { findProgram, makeCertificate, startMailServer, tempFolder } from '@anaquel/fixtures';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Environment } from '../../src';
import { bookOf, bytesOf, Stage } from './stage';

const OWNER = 4242;
const SIZE = 3_000_000;

describe.skipIf(!findProgram('openssl'))('mail and encryption', () => {
  const env = { MAIL_FROM: 'books@example.org', ADMIN_IDS: `${OWNER}` };
  const stage = new Stage([bookOf('Emma', SIZE)], { env });

  async function mailServer(encryption: string) {
    const folder = tempFolder();
    onTestFinished(() => folder.remove());
    const certificate = makeCertificate(folder.path);
    const tls = encryption === 'none' ? undefined : { ...certificate, implicit: encryption === 'TLS' };
    const smtp = await startMailServer({ tls });
    onTestFinished(() => smtp.close());
    return { smtp, trusted: { NODE_EXTRA_CA_CERTS: certificate.cert } };
  }

  async function mailWith(settings: Environment) {
    const [owner, as] = [stage.telegram.user({ id: OWNER }), stage.telegram.user()];
    await stage.product.restart({ NODE_EXTRA_CA_CERTS: undefined, ...settings });
    await stage.product.call('PUT', '/api/me/mail', { as, body: { address: 'ana@kindle.com' } });
    const body = { bookId: stage.id('Emma'), format: 'epub' };
    const { id } = (await stage.product.call<any>('POST', '/api/mailings', { as, body })).body;
    return { id, owner };
  }

  describe.each(['STARTTLS', 'TLS'])('with %s', (encryption) => {
    it('mails the whole book, and encrypts the password', async () => {
      const { smtp, trusted } = await mailServer(encryption);
      await stage.settled((await mailWith({ SMTP_URL: smtp.url, ...trusted })).id);
      expect(smtp.logins).toEqual(['encrypted']);
      expect(smtp.messages[0]!.attachments[0]!.content.equals(bytesOf('Emma', SIZE))).toBe(true);
    });

    it('sends nothing past an untrusted certificate, tells the owner, and mails once it is trusted', async () => {
      const { smtp, trusted } = await mailServer(encryption);
      const { id, owner } = await mailWith({ SMTP_URL: smtp.url });
      await owner.chat.waitFor(/SMTP_URL.*self-signed certificate/s);
      expect([smtp.logins, smtp.messages]).toEqual([[], []]);
      await stage.product.restart(trusted);
      await stage.settled(id);
      expect(smtp.logins).toEqual(['encrypted']);
    });
  });

  it('sends nothing past a trusted certificate for another name, and mails once the name is right', async () => {
    const { smtp, trusted } = await mailServer('STARTTLS');
    const { id, owner } = await mailWith({
      SMTP_URL: smtp.url.replace('localhost', '127.0.0.1'),
      ...trusted,
    });
    await owner.chat.waitFor(/SMTP_URL.*does not match certificate/s);
    expect([smtp.logins, smtp.messages]).toEqual([[], []]);
    await stage.product.restart({ SMTP_URL: smtp.url });
    await stage.settled(id);
  });

  it('sends a password in the clear only if the owner allows it', async () => {
    const { smtp } = await mailServer('none');
    const url = smtp.url.replace('?requireTLS=false', '');
    const { id, owner } = await mailWith({ SMTP_URL: url });
    await stage.settled(id, 'failed');
    await owner.chat.waitFor(/SMTP_URL.*STARTTLS/s);
    expect(smtp.logins).toEqual([]);

    await stage.settled((await mailWith({ SMTP_URL: `${url}?requireTLS=false` })).id);
    expect(smtp.logins).toEqual(['in the clear']);
    expect(stage.product.logs).not.toMatch(/p(@|%40)ss/);
  });
});
