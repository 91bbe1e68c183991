export type Finding = { level: 'ok'; text: string } | { level: 'warn' | 'FAIL'; text: string; fix?: string };

export function ok(text: string): Finding {
  return { level: 'ok', text };
}

/** Something that works, with less than it could. */
export function warning(text: string, fix: string): Finding {
  return { level: 'warn', text, fix };
}

/** Without a `fix`, the text holds it. */
export function failure(text: string, fix?: string): Finding {
  return { level: 'FAIL', text, fix };
}

export const PATIENCE_MS = 10_000;
