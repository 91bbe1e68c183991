import type { ReactNode } from 'react';

interface DateFieldProps {
  label: string;
  value: string | null;
  onChange: (moment: string | null) => void;
}

/** The day in this device's time zone, as a date input spells it. */
function dayOf(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function DateField({ label, value, onChange }: DateFieldProps): ReactNode {
  const saved = value ? dayOf(new Date(value)) : '';
  return (
    <label className="date-field">
      {label}
      <input
        key={saved}
        type="date"
        min="1900-01-01"
        max={dayOf(new Date())}
        defaultValue={saved}
        // Not on each change: a date that is being typed passes through others.
        onBlur={({ target }) => {
          if (!target.validity.valid) target.value = saved;
          // Noon is the same day in most other time zones.
          if (target.value !== saved)
            onChange(target.value ? new Date(`${target.value}T12:00`).toISOString() : null);
        }}
      />
    </label>
  );
}
