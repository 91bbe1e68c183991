import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { Search, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './button';

interface SearchFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onClick?: () => void;
  onSubmit?: () => void;
}

export function SearchField({ label, value, onChange, onClick, onSubmit }: SearchFieldProps): ReactNode {
  const { t } = useTranslation();
  const input = useRef<HTMLInputElement>(null);
  return (
    <form
      className="search-field"
      role="search"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.();
        // The answers are already there, behind the on-screen keyboard.
        if (matchMedia('(pointer: coarse)').matches) input.current?.blur();
      }}
    >
      <Search />
      <input
        ref={input}
        type="search"
        dir={value ? 'auto' : undefined}
        enterKeyHint="search"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
        maxLength={MAX_QUERY_LENGTH}
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onClick={onClick}
      />
      {value && (
        <Button
          look="round"
          icon={X}
          aria-label={t('common.clear')}
          onClick={() => {
            onChange('');
            input.current?.focus();
          }}
        />
      )}
    </form>
  );
}
