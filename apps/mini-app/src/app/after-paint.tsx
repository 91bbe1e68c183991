import { type ComponentType, createElement, type ReactNode, useEffect, useState } from 'react';

/** Calls back once the first page is on screen, so that what it loads does not delay that. */
export function afterFirstPaint(callback: () => void): () => void {
  const paints = new PerformanceObserver((entries) => {
    if (entries.getEntriesByName('first-contentful-paint').length > 0) callback();
  });
  paints.observe({ type: 'paint', buffered: true });
  return () => paints.disconnect();
}

/** A part that no page waits for. Nothing stands in its place meanwhile, or if it fails to load. */
export function AfterPaint({ load }: { load: () => Promise<ComponentType> }): ReactNode {
  const [part, setPart] = useState<ReactNode>();
  useEffect(
    () =>
      afterFirstPaint(
        () =>
          void load().then(
            (Part) => setPart(createElement(Part)),
            () => undefined,
          ),
      ),
    [load],
  );
  return part;
}
