import { MAX_READING_LANGUAGES } from '@anaquel/contracts';
import { baseLanguage, languageName } from '@anaquel/i18n';
import { BookOpenText, Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SheetRow } from '../../ui/sheet-row';
import { languageNames } from '../../ui/wording';

interface ReadingLanguagesProps {
  /** The languages of the library's books. */
  available: string[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function ReadingLanguages({ available, chosen, onChange }: ReadingLanguagesProps): ReactNode {
  const { t, i18n } = useTranslation();
  const tags = [...new Set([...available.map(baseLanguage), ...chosen])];
  if (tags.length < 2 && chosen.length === 0) return null;
  return (
    <SheetRow
      icon={BookOpenText}
      title={t('settings.readingLanguages')}
      value={languageNames(chosen, i18n.language) || t('search.any')}
    >
      {() => (
        <>
          <p className="muted">{t('settings.readingLanguagesHint')}</p>
          <div className="chips wrapped">
            {tags.map((tag) => {
              const on = chosen.includes(tag);
              return (
                <label key={tag} className="chip" data-active={on}>
                  <input
                    type="checkbox"
                    checked={on}
                    disabled={!on && chosen.length >= MAX_READING_LANGUAGES}
                    onChange={() => onChange(on ? chosen.filter((other) => other !== tag) : [...chosen, tag])}
                  />
                  {on && <Check />}
                  <span>{languageName(tag, i18n.language)}</span>
                </label>
              );
            })}
          </div>
        </>
      )}
    </SheetRow>
  );
}
