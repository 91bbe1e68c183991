import { unescape } from 'node:querystring';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Dicer } from '@fastify/busboy';
import { ApiError } from '../api-error';
import { receiveFile, type Upload } from './upload';

const PARAMETER = /;\s*([\w*]+)=(?:"((?:[^"\\]|\\.)*)"|([^\s;"]*))\s*/gs;
const DISPOSITION = new RegExp(`^form-data(?:${PARAMETER.source})+$`, 's');

export interface Form {
  fields: Record<string, unknown>;
  uploads: Map<string, Upload>;
}

/** Raw UTF-8, backslash-unescaped, then percent-decoded. */
function dispositionOf(latin1Header = ''): Map<string, string> {
  const header = Buffer.from(latin1Header, 'latin1').toString();
  if (!DISPOSITION.test(header)) throw new ApiError(400, 'Malformed Content-Disposition', undefined, '');
  return new Map(
    [...header.matchAll(PARAMETER)].map(([, name, quoted, bare]) => [
      name!,
      unescape(quoted?.replace(/\\(.)/gs, '$1') ?? bare!),
    ]),
  );
}

export async function readMultipart(body: AsyncIterable<Buffer>, contentType: string): Promise<Form> {
  const boundary = /boundary="?([^";]+)/.exec(contentType)?.[1];
  if (!boundary) throw new ApiError(400, 'No boundary', undefined, '');
  const form: Form = { fields: {}, uploads: new Map() };
  const parts: Promise<void>[] = [];
  let fault: Error | undefined;

  async function readPart(header: string | undefined, content: PassThrough): Promise<void> {
    const disposition = dispositionOf(header);
    const name = disposition.get('name') ?? '';
    const fileName = disposition.get('filename');
    if (fileName === undefined) form.fields[name] = await text(content);
    else form.uploads.set(name, await receiveFile(fileName, content));
  }

  const parser = new Dicer({ boundary }).on('part', (part) => {
    const content = part.pipe(new PassThrough());
    part.on('error', () => content.destroy());
    part.on('header', (headers) => {
      const [header] = (headers as Record<string, string[]>)['content-disposition'] ?? [];
      parts.push(
        readPart(header, content).catch((error: Error) => {
          fault = error;
          content.resume();
        }),
      );
    });
  });
  await pipeline(body, parser);
  await Promise.all(parts);
  if (fault) throw fault;
  return form;
}
