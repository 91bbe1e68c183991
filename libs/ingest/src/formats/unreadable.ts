import { FileFault } from '@anaquel/formats';
import { messageOf } from '@anaquel/platform';

/** A sentence for the scan report about a file or folder that the system would not give. */
function whyUnreadable({ code, path }: NodeJS.ErrnoException): string {
  if (code === 'EACCES' || code === 'EPERM') return 'Permission to read it is denied.';
  if (code !== 'ENOENT') return `It cannot be read (${code}).`;
  return path?.includes('\uFFFD')
    ? 'Its name is not valid UTF-8. Rename it.'
    : 'It is gone, or is a link that leads nowhere.';
}

export function faultOf(error: unknown): FileFault {
  if (error instanceof FileFault) return error;
  const failure = error as NodeJS.ErrnoException;
  if (failure.syscall) return new FileFault('unreadable', whyUnreadable(failure));
  return new FileFault('bad-metadata', `The metadata cannot be read (${messageOf(error).slice(0, 200)}).`);
}
