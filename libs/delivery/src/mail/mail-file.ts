import { Readable } from 'node:stream';
import { FileContent, type FoundFile } from '@anaquel/files';
import { mediaTypeOf } from '@anaquel/formats';
import { messageOf, type Settings } from '@anaquel/platform';
import { failure, type Failure, type Outcome } from '../channel';
import type { MailNames } from './mail-names';

const SILENCE_MS = 120_000;
const TOO_LARGE = 552;

interface SmtpError {
  code?: string;
  command?: string;
  responseCode?: number;
}

/** A stream keeps its chunks, which `FileContent` would overwrite. */
async function* copies(content: FileContent): AsyncGenerator<Buffer> {
  for await (const chunk of content) yield Buffer.from(chunk);
}

/** Left to itself, nodemailer sends a password in the clear when STARTTLS is not offered, or is stripped on the way. */
function encryptionFor(url: string): { requireTLS?: true } {
  const { password, searchParams } = new URL(url);
  return password && searchParams.get('requireTLS') !== 'false' ? { requireTLS: true } : {};
}

function failureOf(error: unknown, wasAllWritten: boolean): Failure {
  const { code, command, responseCode } = error as SmtpError;
  const detail = messageOf(error);
  // The server may well have taken it, and each further try would be another copy.
  if (!responseCode && wasAllWritten) return failure('mail-unconfirmed', detail);
  if (responseCode === TOO_LARGE) return failure('mail-too-large', detail);
  if (!responseCode) return failure(code === 'EAUTH' ? 'mail-setup' : 'gave-up', detail);
  if (responseCode < 500) return failure('gave-up', detail);
  // Only the recipient can be the reader's mistake, and not when the server will relay for nobody.
  const isAboutReader =
    command === 'RCPT TO' ? !/relay|authenticat|sender/i.test(detail) : command === 'DATA';
  return failure(isAboutReader ? 'mail-refused' : 'mail-setup', detail);
}

/** One try at handing a file to the owner's SMTP server. That it is taken does not mean that the e-reader has it. */
export async function mailFile(
  { SMTP_URL: url, MAIL_FROM: from }: Settings,
  { to, format, file }: { to: string; format: string; file: FoundFile },
  { attachment, plain }: MailNames,
): Promise<Outcome> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({ url, socketTimeout: SILENCE_MS, ...encryptionFor(url!) } as object);
  let wasAllWritten = false;
  transport.use('stream', ({ message }, done) => {
    message.processFunc((stream) => stream.once('end', () => (wasAllWritten = true)));
    done();
  });
  // A read that fails drops the connection before the message's end, so half a book is never mailed.
  const bytes = new FileContent(file);
  const content = Readable.from(copies(bytes), { objectMode: false });
  try {
    const attachments = [{ filename: attachment, contentType: mediaTypeOf(format), content }];
    // Never the bare title as the subject: Amazon takes "Convert" as an order.
    await transport.sendMail({ from, to, subject: plain, text: plain, attachments });
    return { kind: 'sent', size: file.size };
  } catch (error) {
    return bytes.fault ? failure(bytes.fault.reason, bytes.fault.message) : failureOf(error, wasAllWritten);
  } finally {
    content.destroy();
    transport.close();
  }
}
