import { groundFor, isDark } from './colors';

export type TelegramTheme = Partial<Record<string, string>>;

let applied: string[] = [];

/** Publishes Telegram's colours as `--tg-bg-color` and the like, which styles/theme.css builds on. */
export function applyTheme(theme: TelegramTheme): void {
  const { style, dataset } = document.documentElement;
  for (const property of applied) style.removeProperty(property);
  applied = Object.entries(theme).map(([name, color]) => {
    const property = `--tg-${name.replaceAll('_', '-')}`;
    style.setProperty(property, color ?? null);
    return property;
  });
  // Most of Telegram's own themes give their buttons too little contrast.
  const { button_color: button = '#2481cc', button_text_color: label = '#ffffff' } = theme;
  style.setProperty('--solid', groundFor(label, button));
  dataset['telegram'] = isDark(theme['bg_color'] ?? '#ffffff') ? 'dark' : 'light';
}

export function applyInsets(area: 'safe' | 'content', insets: Record<string, number>): void {
  for (const [side, size] of Object.entries(insets)) {
    document.documentElement.style.setProperty(`--tg-${area}-${side}`, `${size}px`);
  }
}
