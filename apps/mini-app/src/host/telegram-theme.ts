export type TelegramTheme = Partial<Record<string, string>>;

function isDark(color: string): boolean {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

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
  style.setProperty('--tg-button-shade', isDark(theme['button_text_color'] ?? '#ffffff') ? '#fff' : '#000');
  dataset['telegram'] = isDark(theme['bg_color'] ?? '#ffffff') ? 'dark' : 'light';
}

export function applyInsets(area: 'safe' | 'content', insets: Record<string, number>): void {
  for (const [side, size] of Object.entries(insets)) {
    document.documentElement.style.setProperty(`--tg-${area}-${side}`, `${size}px`);
  }
}
