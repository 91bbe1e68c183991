import { Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

interface StarPickerProps {
  value: number | null;
  onChange: (stars: number | null) => void;
}

/** Tapping the rating that is set takes it away. */
export function StarPicker({ value, onChange }: StarPickerProps): ReactNode {
  const { t } = useTranslation(['reading', 'app']);
  return (
    <div className="star-picker">
      <div role="group" aria-label={t('rating.yours')}>
        <span aria-hidden>{t('rating.yours')}</span>
        {[1, 2, 3, 4, 5].map((stars) => (
          <button
            key={stars}
            type="button"
            aria-label={t('app:book.rating', { stars })}
            aria-pressed={stars === value}
            data-filled={stars <= (value ?? 0)}
            onClick={() => onChange(stars === value ? null : stars)}
          >
            <Star />
          </button>
        ))}
      </div>
      <p className="muted">{t('rating.hint')}</p>
    </div>
  );
}
