import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@anaquel/fixtures';
import { ApiError, badRequest } from '../api-error';
import { fileObject } from '../state/chat';
import type { World } from '../state/world';
import type { Methods } from './method';

const MAX_DOWNLOAD = 20_971_520;
const FOLDER = 'documents/';

/** The body of `/file/bot<token>/<path>`. An own server gives paths on its disk instead. */
export function downloadOf(world: World, path: string): Buffer {
  const bytes = !world.local && path.startsWith(FOLDER) && world.files.get(path.slice(FOLDER.length)).bytes;
  if (!bytes) throw new ApiError(404, 'Not Found');
  return bytes;
}

export const fileMethods: Methods = {
  getFile(world, { file_id }) {
    if (!file_id) throw badRequest('file_id not specified');
    const file = world.files.get(file_id);
    if (!world.local) {
      if (file.size > MAX_DOWNLOAD) throw badRequest('file is too big');
      return { ...fileObject(file), file_path: FOLDER + file.fileId };
    }
    // An own server names each bot's folder after its token.
    const folder = join((world.localFolder ??= tempFolder()).path, world.token, FOLDER);
    mkdirSync(folder, { recursive: true });
    const path = join(folder, file.uniqueId);
    if (file.bytes) writeFileSync(path, file.bytes);
    return { ...fileObject(file), file_path: path };
  },
};
