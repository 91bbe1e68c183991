/** WCAG's 4.5 for ordinary text, and a margin for the veil that hovering lays over a button. */
const LEGIBLE = 4.8;
const STEPS = 50;

type Channels = number[];

/** Telegram gives every colour as `#rrggbb`. */
function channelsOf(color: string): Channels {
  return [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
}

/** WCAG's relative luminance, plus the flare that its ratio of contrast adds. */
function brightness(channels: Channels): number {
  const [red = 0, green = 0, blue = 0] = channels.map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

/** Whether white stands out from it more than black does. */
export function isDark(color: string): boolean {
  return brightness(channelsOf(color)) ** 2 < 1.05 * 0.05;
}

/** `ground`, darkened or lightened just enough for `text` to be read on it. */
export function groundFor(text: string, ground: string): string {
  const ink = brightness(channelsOf(text));
  const extreme = isDark(text) ? 255 : 0;
  for (let step = 0; ; step++) {
    const shade = channelsOf(ground).map((value) => Math.round(value + ((extreme - value) * step) / STEPS));
    const ratio = brightness(shade) / ink;
    if (Math.max(ratio, 1 / ratio) >= LEGIBLE || step === STEPS) return `rgb(${shade.join(' ')})`;
  }
}
