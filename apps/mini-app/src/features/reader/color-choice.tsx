import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { HIGHLIGHT_INKS } from './appearance';

type Color = keyof typeof HIGHLIGHT_INKS;

export function ColorChoice({
  chosen,
  onChoose,
}: {
  chosen?: Color;
  onChoose: (color: Color) => void;
}): ReactNode {
  const { t } = useTranslation('reader');
  return (Object.keys(HIGHLIGHT_INKS) as Color[]).map((color) => (
    <button
      key={color}
      type="button"
      className="reader-ink"
      style={{ color: HIGHLIGHT_INKS[color] }}
      aria-label={t(`marks.${color}`)}
      aria-pressed={chosen && chosen === color}
      onClick={() => onChoose(color)}
    />
  ));
}
