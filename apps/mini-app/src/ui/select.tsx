import { ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { host } from '../host/current-host';

export interface Choice {
  value: string;
  text: string;
}

interface SelectProps {
  /** A `chip` shows its label until something is chosen; a `row` shows both. */
  look: 'chip' | 'row';
  label: string;
  icon?: LucideIcon;
  /** The text for choosing nothing, whose value is ''. */
  none: string;
  /** Whether a chip shows `none` as a choice, because it too narrows or orders the list. */
  showsNone?: boolean;
  choices: Choice[];
  value: string | null | undefined;
  onChange: (value: string) => void;
}

/** The system's own picker, laid invisibly over a chip or a settings row. */
export function Select({
  look,
  label,
  icon: Icon,
  none,
  showsNone,
  choices,
  value,
  onChange,
}: SelectProps): ReactNode {
  const active = Boolean(value || showsNone);
  const known = !value || choices.some((choice) => choice.value === value);
  const options = [{ value: '', text: none }, ...choices, ...(known ? [] : [{ value, text: value }])];
  const chosen = options.find((option) => option.value === (value ?? ''))?.text;
  return (
    <div className={`select ${look}`} data-active={active}>
      {Icon && <Icon />}
      <span aria-hidden>{look === 'chip' && active ? chosen : label}</span>
      {look === 'row' && (
        <span className="muted" aria-hidden>
          {chosen}
        </span>
      )}
      <ChevronDown />
      <select
        aria-label={label}
        value={value ?? ''}
        onChange={(event) => {
          host.haptic('selection');
          onChange(event.target.value);
        }}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.text}
          </option>
        ))}
      </select>
    </div>
  );
}
