/** A sentence for the scan report about a file or folder that the system would not give. */
export function whyUnreadable({ code, path }: NodeJS.ErrnoException): string {
  if (code === 'EACCES' || code === 'EPERM') return 'Permission to read it is denied.';
  if (code !== 'ENOENT') return `It cannot be read (${code}).`;
  return path?.includes('\uFFFD')
    ? 'Its name is not valid UTF-8. Rename it.'
    : 'It is gone, or is a link that leads nowhere.';
}
