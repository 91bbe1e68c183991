import { useEffect, useLayoutEffect } from 'react';
import { host } from '../../host/current-host';
import { type Appearance, THEMES } from './appearance';

/** Gives the book the whole screen, and the app's sheets and Telegram's own bars the colour of its paper. */
export function useImmersion(title: string, theme: Appearance['theme']): void {
  useEffect(() => host.fillScreen?.(), []);
  useEffect(() => {
    document.title = title;
  }, [title]);
  useLayoutEffect(() => {
    const { style, dataset } = document.documentElement;
    for (const [name, color] of Object.entries(THEMES[theme])) style.setProperty(`--reader-${name}`, color);
    dataset['reader'] = theme;
    const untint = host.tint?.(THEMES[theme].paper);
    return () => {
      delete dataset['reader'];
      untint?.();
    };
  }, [theme]);
}
