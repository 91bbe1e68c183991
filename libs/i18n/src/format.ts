const SIZE_UNITS = ['kilobyte', 'megabyte', 'gigabyte', 'terabyte'] as const;

const sizeFormats = new Map<string, Intl.NumberFormat>();

/** A file size in decimal units, as Telegram states its limits: `1.2 MB`. */
export function formatSize(bytes: number, locale: string): string {
  let value = bytes / 1000;
  let step = 0;
  for (; value >= 999.5 && step < SIZE_UNITS.length - 1; step++) value /= 1000;

  const key = `${locale}/${step}`;
  let format = sizeFormats.get(key);
  if (!format) {
    format = new Intl.NumberFormat(locale, {
      style: 'unit',
      unit: SIZE_UNITS[step],
      maximumFractionDigits: step === 0 ? 0 : 1,
    });
    sizeFormats.set(key, format);
  }
  return format.format(bytes > 0 && step === 0 ? Math.max(1, value) : value);
}

/** From a share of 0 to 1. It says 100% only at the very end. */
export function formatPercent(share: number, locale: string): string {
  return (share < 1 ? Math.min(share, 0.99) : 1).toLocaleString(locale, { style: 'percent' });
}

/** A rating counts half stars: 7 is `★★★½`. */
export function formatRating(rating: number | null = 0): string {
  return '★'.repeat((rating ?? 0) / 2) + ((rating ?? 0) % 2 ? '½' : '');
}
