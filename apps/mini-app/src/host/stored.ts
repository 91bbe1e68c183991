export interface Stored {
  read(): string | null;
  write(value: string | null): void;
}

/** A value in web storage, or in memory where a browser denies storage to a framed page. */
export function stored(area: 'localStorage' | 'sessionStorage', name: string): Stored {
  const key = `anaquel.${name}`;
  let remembered: string | null = null;
  return {
    read() {
      try {
        return window[area].getItem(key) ?? remembered;
      } catch {
        return remembered;
      }
    },
    write(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, value);
      } catch {
        remembered = value;
      }
    },
  };
}
