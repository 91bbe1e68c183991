import { Star } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

/** `rating` is Calibre's, two to a star. In a row there is room for one star and the number. */
export function Rating({ rating, look }: { rating: number; look: 'stars' | 'number' }): ReactNode {
  const { t, i18n } = useTranslation();
  const stars = rating / 2;
  const shares = look === 'stars' ? [0, 1, 2, 3, 4].map((before) => stars - before) : [1];
  return (
    <span className="rating" role="img" aria-label={t('book.rating', { stars })}>
      {shares.map((share, index) => (
        <span key={index} style={{ '--share': Math.min(1, Math.max(0, share)) } as CSSProperties}>
          <Star />
          <Star />
        </span>
      ))}
      {look === 'number' && stars.toLocaleString(i18n.language, { maximumFractionDigits: 1 })}
    </span>
  );
}
