import type { Step } from './views/book-view';

/** Which way a key turns the page, if it does. */
export function stepOfKey(event: KeyboardEvent, rightToLeft: boolean): Step | undefined {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const control = key === ' ' ? 'input, textarea, button' : 'input, textarea';
  if (ctrlKey || metaKey || altKey || (event.target as Element).closest(control)) return undefined;
  if (key === ' ') return shiftKey ? -1 : 1;
  const right = rightToLeft ? -1 : 1;
  const steps: Record<string, number> = {
    ArrowRight: right,
    ArrowLeft: -right,
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 1,
    PageUp: -1,
  };
  return shiftKey ? undefined : (steps[key] as Step | undefined);
}
