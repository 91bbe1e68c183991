import { randomUUID } from 'node:crypto';

/** A stream's chunk is written out before the next is asked for. */
type Piece = Buffer | { size: number; chunks: AsyncIterable<Uint8Array> };

/** By field name. */
export type Attachments = Record<string, { name: string; mediaType: string; content: Piece } | undefined>;

export interface RequestBody {
  type: string;
  length: number;
  pieces: Piece[];
}

function bodyOf(type: string, parts: (string | Piece)[]): RequestBody {
  const pieces = parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part));
  const length = pieces.reduce((sum, piece) => sum + (Buffer.isBuffer(piece) ? piece.length : piece.size), 0);
  return { type, length, pieces };
}

/** JSON, or a multipart form if there are files. */
export function requestBody(fields: object, files?: Attachments): RequestBody {
  if (!files) return bodyOf('application/json', [JSON.stringify(fields)]);
  const boundary = randomUUID();
  const head = (name: string): string => `--${boundary}\r\nContent-Disposition: form-data; name="${name}"`;
  const parts: (string | Piece)[] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    parts.push(`${head(name)}\r\n\r\n${typeof value === 'string' ? value : JSON.stringify(value)}\r\n`);
  }
  for (const [name, file] of Object.entries(files)) {
    if (!file) continue;
    // Telegram reads the name as raw UTF-8 and then percent-decodes it.
    const fileName = file.name.replace(/["%\\\r\n]/g, encodeURIComponent);
    parts.push(`${head(name)}; filename="${fileName}"\r\nContent-Type: ${file.mediaType}\r\n\r\n`);
    parts.push(file.content, '\r\n');
  }
  return bodyOf(`multipart/form-data; boundary=${boundary}`, [...parts, `--${boundary}--\r\n`]);
}
