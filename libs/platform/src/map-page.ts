import type { Page } from '@anaquel/contracts';

export function mapPage<From, To>({ items, nextCursor }: Page<From>, map: (item: From) => To): Page<To> {
  return { items: items.map((item) => map(item)), nextCursor };
}
