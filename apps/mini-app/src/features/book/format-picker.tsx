import { formatSize } from '@anaquel/i18n';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

/** One of the library's files or, with no size, a format that is made when it is asked for. */
export interface Offer {
  format: string;
  size?: number;
}

interface FormatPickerProps {
  offers: Offer[];
  value: string;
  onChange: (format: string) => void;
}

export function FormatPicker({ offers, value, onChange }: FormatPickerProps): ReactNode {
  const { t, i18n } = useTranslation();
  return (
    <div className="formats" role="radiogroup" aria-label={t('facts.format')}>
      {offers.map(({ format, size }) => (
        <label
          key={format}
          className="chip"
          data-active={format === value}
          data-converted={size === undefined}
        >
          <input type="radio" name="format" checked={format === value} onChange={() => onChange(format)} />
          <strong>{format.toUpperCase()}</strong>
          {size !== undefined && <bdi>{formatSize(size, i18n.language)}</bdi>}
        </label>
      ))}
      {offers.some(({ format, size }) => format === value && size === undefined) && (
        <p>{t('book.converted')}</p>
      )}
    </div>
  );
}
