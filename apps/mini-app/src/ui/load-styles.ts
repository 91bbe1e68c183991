/**
 * Adds the stylesheet of a lazily loaded part: `import url from './part.css?url'`.
 * An ordinary import would join the stylesheet that every reader downloads.
 */
export function loadStyles(href: string): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }),
    );
  });
}
