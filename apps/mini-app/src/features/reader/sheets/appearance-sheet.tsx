import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Sheet } from '../../../ui/sheet';
import { type Appearance, THEMES, TYPEFACES } from '../appearance';
import type { OpenBook } from '../open-book';

const SCALES = {
  size: { min: 13, max: 34, step: 1 },
  spacing: { min: 1.2, max: 2.1, step: 0.1 },
  margins: { min: 3, max: 15, step: 1.5 },
};

interface AppearanceSheetProps extends OpenBook {
  appearance: Appearance;
  onChoose: (change: Partial<Appearance>) => void;
  onClose: () => void;
}

function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}

export function AppearanceSheet({ book, appearance, onChoose, onClose }: AppearanceSheetProps): ReactNode {
  const { t } = useTranslation('reader');
  const flows = book.layout === 'flowing';
  return (
    <Sheet title={t('bar.appearance')} onClose={onClose}>
      <div className="reader-appearance">
        <div role="group" aria-label={t('appearance.theme')}>
          {keysOf(THEMES).map((theme) => (
            <button
              key={theme}
              type="button"
              style={{ background: THEMES[theme].paper, color: THEMES[theme].ink }}
              aria-pressed={theme === appearance.theme}
              onClick={() => onChoose({ theme })}
            >
              {t(`appearance.${theme}`)}
            </button>
          ))}
        </div>
        {flows && (
          <div role="group" aria-label={t('appearance.typeface')}>
            {keysOf(TYPEFACES).map((typeface) => (
              <button
                key={typeface}
                type="button"
                style={{ fontFamily: TYPEFACES[typeface] }}
                aria-pressed={typeface === appearance.typeface}
                onClick={() => onChoose({ typeface })}
              >
                {t(`appearance.${typeface}`)}
              </button>
            ))}
          </div>
        )}
        {(flows ? keysOf(SCALES) : []).map((name) => (
          <label key={name}>
            {t(`appearance.${name}`)}
            <input
              type="range"
              {...SCALES[name]}
              value={appearance[name]}
              onChange={({ target }) => onChoose({ [name]: Number(target.value) })}
            />
          </label>
        ))}
        {(flows ? (['scrolls', 'twoColumns'] as const) : (['twoColumns'] as const)).map((name) => (
          <label key={name}>
            {t(`appearance.${name}`)}
            <input
              type="checkbox"
              checked={appearance[name]}
              onChange={({ target }) => onChoose({ [name]: target.checked })}
            />
          </label>
        ))}
      </div>
    </Sheet>
  );
}
