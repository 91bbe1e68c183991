import type { Part } from './unpacking/unpacked-book';

/** A second policy narrows the first. Together they allow only this server, and there only books' parts. */
const PAGE_POLICY = [
  ["'self'", "; base-uri 'none'; form-action 'none'; frame-ancestors 'self' https://web.telegram.org"],
  // WebKit gives the app no events from a frame without `allow-scripts`. Both policies still forbid every script.
  ['*:*/api/parts/', '; sandbox allow-same-origin allow-scripts'],
]
  .map(
    ([source, rest]) =>
      `default-src 'none'; img-src ${source} data:; font-src ${source} data:; media-src ${source}; ` +
      `style-src ${source} 'unsafe-inline'${rest}`,
  )
  .join(', ');

export function partHeaders({ type, isGzipped, isStandIn }: Part): Record<string, string> {
  const isText = type === 'application/xhtml+xml' || type === 'text/css';
  return {
    'content-type': isText ? `${type}; charset=utf-8` : type,
    'content-security-policy': PAGE_POLICY,
    'x-dns-prefetch-control': 'off',
    // The address names one copy of the file. What was fetched ahead must be there when the connection is not.
    'cache-control': isStandIn ? 'no-store' : 'private, max-age=86400, immutable',
    ...(isGzipped && { 'content-encoding': 'gzip' }),
    // Only a cleaned page may be shown as a document.
    ...(type !== 'application/xhtml+xml' && { 'content-disposition': 'attachment' }),
  };
}
