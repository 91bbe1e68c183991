import { type ReactNode, useId } from 'react';
import { Button } from '../../../ui/button';
import { Sheet } from '../../../ui/sheet';
import type { Choice } from '../../../ui/select';
import { type Action, useAction } from './action';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function Toggle({ label, value, onChange }: FieldProps<boolean>): ReactNode {
  return (
    <label className="row">
      <span>{label}</span>
      <input
        type="checkbox"
        role="switch"
        checked={value}
        onChange={({ target }) => onChange(target.checked)}
      />
    </label>
  );
}

interface NumberFieldProps extends FieldProps<number | null> {
  min?: number;
  max?: number;
  /** What an empty field means. Without it, a number is required. */
  none?: string;
}

export function NumberField({ label, value, onChange, min, max, none }: NumberFieldProps): ReactNode {
  return (
    <label className="row">
      <span>{label}</span>
      <input
        type="number"
        min={min}
        max={max}
        required={!none}
        placeholder={none}
        defaultValue={value ?? ''}
        onChange={({ target }) => onChange(target.value ? target.valueAsNumber : null)}
      />
    </label>
  );
}

/** One of a few views, as a row of chips. */
export function ChipChoice({
  label,
  value,
  choices,
  onChange,
}: FieldProps<string> & { choices: Choice[] }): ReactNode {
  const name = useId();
  return (
    <div className="chips wrapped" role="radiogroup" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.value} className="chip" data-active={choice.value === value}>
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          <span>{choice.text}</span>
        </label>
      ))}
    </div>
  );
}

interface FormSheetProps {
  title: string;
  submit: string;
  action: Action;
  onClose: () => void;
  children: ReactNode;
}

/** Stays open, with what was typed, until the server has accepted it. */
export function FormSheet({ title, submit, action, onClose, children }: FormSheetProps): ReactNode {
  const { run, busy } = useAction();
  return (
    <Sheet title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run({
            ...action,
            onDone() {
              action.onDone?.();
              onClose();
            },
          });
        }}
      >
        {children}
        <div className="submit">
          <Button look="filled" type="submit" busy={busy}>
            {submit}
          </Button>
        </div>
      </form>
    </Sheet>
  );
}
