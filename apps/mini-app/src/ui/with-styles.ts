const sheets: Record<string, Promise<unknown>> = {};

/**
 * Some code, once its stylesheet has come too: `import url from './part.css?url'`.
 * An ordinary import would join the stylesheet that every reader downloads.
 */
export async function withStyles<Code>(code: Promise<Code>, href: string): Promise<Code> {
  sheets[href] ??= new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }),
    );
  });
  return (await Promise.all([code, sheets[href]]))[0];
}
