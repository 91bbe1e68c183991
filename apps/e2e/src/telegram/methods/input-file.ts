import { createReadStream } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ApiError, badRequest } from '../api-error';
import { cleanFileName } from '../rules/file-name';
import { receiveFile, type Upload } from '../server/upload';
import type { World } from '../state/world';
import type { StoredFile } from '../types';
import type { Connection } from './method';

const MAX_UPLOAD = { cloud: 50_000_000, local: 2_097_152_000, photo: 10_000_000 };

function attached(field: string, value: string | undefined, { uploads }: Connection): Upload | undefined {
  return uploads.get(value?.startsWith('attach://') ? value.slice('attach://'.length) : field);
}

async function imageIn(bytes: Buffer): Promise<{ format?: string; width: number; height: number } | null> {
  const { default: sharp } = await import('sharp');
  return sharp(bytes)
    .metadata()
    .catch(() => null);
}

/** One that breaks a rule is dropped without a word. */
async function isThumbnail(upload: Upload | undefined): Promise<boolean> {
  const image = upload?.bytes?.length && upload.size <= 204_799 ? await imageIn(upload.bytes) : null;
  return image?.format === 'jpeg' && Math.max(image.width, image.height) <= 320;
}

function fromDisk(url: string): Promise<Upload> {
  const path = fileURLToPath(url);
  return receiveFile(path, createReadStream(path)).catch(() => {
    throw badRequest("can't find real file path");
  });
}

/** The file that a parameter names: an upload, a `file_id`, or a path on an own server's disk. */
export async function inputFile(
  world: World,
  input: { kind: StoredFile['kind']; value?: string; thumbnail?: string },
  connection: Connection,
): Promise<{ file: StoredFile; uploaded: boolean }> {
  const { kind, value, thumbnail } = input;
  const upload =
    world.local && value?.startsWith('file:/') ? await fromDisk(value) : attached(kind, value, connection);
  if (!upload) {
    if (!value || value.startsWith('attach://')) throw badRequest(`there is no ${kind} in the request`);
    return { file: world.files.get(value, kind), uploaded: false };
  }

  if (upload.size > MAX_UPLOAD[world.local ? 'local' : 'cloud'])
    throw new ApiError(413, 'Request Entity Too Large');
  if (upload.size === 0) throw badRequest('file must be non-empty');
  if (
    kind === 'photo' &&
    (upload.size > MAX_UPLOAD.photo || (upload.bytes && !(await imageIn(upload.bytes))))
  ) {
    throw badRequest('IMAGE_PROCESS_FAILED');
  }
  const hasThumbnail = await isThumbnail(attached('thumbnail', thumbnail, connection));
  return {
    file: world.files.add({ ...upload, kind, name: cleanFileName(upload.name), hasThumbnail }),
    uploaded: true,
  };
}
