/** Never on commas, and on `&` only between full names, so `Simon & Schuster` stays whole. */
export function splitAuthors(text: string): string[] {
  return text.split(';').flatMap((part) => {
    const names = part.split(/\s&\s/);
    return names.every((name) => /\S\s+\S/.test(name.slice(0, 200))) ? names : [part];
  });
}

/** A Library of Congress heading (`Holmes, Sherlock -- Fiction`) is one tag. */
export function splitTags(text: string): string[] {
  return text.includes(' -- ') ? [text] : text.split(/[,;]/);
}
