export interface Stored {
  read(): string | null;
  /** Empty unless a JSON object was written. */
  readJson<Value extends object>(): Partial<Value>;
  write(value: string | null): void;
}

export function parseObject<Value>(json: string | null): Partial<Value> {
  try {
    return (JSON.parse(json ?? '') as Value | null) ?? {};
  } catch {
    return {};
  }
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
    readJson() {
      return parseObject(this.read());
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
