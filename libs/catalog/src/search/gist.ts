import { fold } from '../text/fold';
import { lexicon } from './language/lexicon';
import { parseQuery } from './parse-query';
import { understand } from './question';

/** The words that say what a search asks for, folded and sorted: the same for `Emma, by Austen` and `austen emma`. */
export function gistOf(text: string): string[] {
  const typed = parseQuery(text);
  const all = understand(typed).words;
  const telling = all.filter(({ role, token }) => role !== 'chat' && !lexicon().minorWords.has(token));
  const words = (telling.length > 0 ? telling : all).map(({ token }) => token);
  return [...words, ...[...typed.languages, ...typed.formats].map(fold)].sort();
}
