import type { Book } from '@anaquel/catalog';
import type { Translator } from '@anaquel/i18n';

export function seriesLine({ series }: Book, t: Translator<'devices'>): string | null {
  if (!series || series.index === null) return series?.name ?? null;
  return t('seriesPlace', { name: series.name, index: series.index });
}
