import { useState } from 'react';
import { stored } from '../../host/stored';

export const THEMES = {
  light: { paper: '#fdfcf9', ink: '#1f1c19', link: '#9a3b1a' },
  sepia: { paper: '#f4e9d3', ink: '#43331f', link: '#8a3a12' },
  dark: { paper: '#161514', ink: '#d6d1c9', link: '#eea178' },
};
export const TYPEFACES = {
  original: '',
  serif: "'Iowan Old Style', Charter, 'Noto Serif', Georgia, serif",
  sans: "system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif",
};
export const HIGHLIGHT_INKS = { yellow: '#f5c400', green: '#3fbf5a', blue: '#3d9bf5', pink: '#f55c9b' };

/** Kept on the device, since a phone and a desktop want different ones. */
export interface Appearance {
  theme: keyof typeof THEMES;
  typeface: keyof typeof TYPEFACES;
  /** In pixels. */
  size: number;
  spacing: number;
  /** In hundredths of the page's width. */
  margins: number;
  scrolls: boolean;
  twoColumns: boolean;
}

const choices = stored('localStorage', 'appearance');

function current(): Appearance {
  const { telegram } = document.documentElement.dataset;
  const isDark = telegram ? telegram === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  return {
    theme: isDark ? 'dark' : 'light',
    typeface: 'original',
    size: 18,
    spacing: 1.5,
    margins: 6,
    scrolls: false,
    twoColumns: true,
    ...choices.readJson<Appearance>(),
  };
}

export function useAppearance(): [Appearance, (change: Partial<Appearance>) => void] {
  const [appearance, setAppearance] = useState(current);
  function choose(change: Partial<Appearance>): void {
    choices.write(JSON.stringify({ ...choices.readJson(), ...change }));
    setAppearance(current);
  }
  return [appearance, choose];
}
