const pairs = (text: string): [string, string][] => text.split(' ').map((pair) => [pair[0]!, pair.slice(1)]);

/** Cyrillic and Greek, once folded. */
const LATIN = new Map(
  pairs(
    'аa бb вv гg дd еe жzh зz иi кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ ыi ь эe юiu яia ' +
      'єe іi ґg ђdj јj љlj њnj ћc џdz αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs τt υi φf χkh ψps ωo',
  ),
);

/** In order. Each evens out a difference between the English, German, French, Spanish and scholarly spellings. */
const RULES: [RegExp, string][] = [
  [/ph|ff$|w/g, 'v'],
  [/f/g, 'v'],
  [/t?sch|shch|t?ch|[ksz]h|[cs]z/g, 'h'],
  [/th/g, 't'],
  [/x/g, 'ks'],
  [/t[sz]|z/g, 's'],
  [/c(?=[ei])/g, 's'],
  [/qu?|c/g, 'k'],
  [/ou|oo/g, 'u'],
  [/[jy]/g, 'i'],
  [/i+(?:e|o(?=.))/g, 'e'],
  [/ine$/, 'in'],
  [/(.)\1+/g, '$1'],
];

/** Whether a folded word is in a script that people also write in Latin letters. */
export function isRomanizable(word: string): boolean {
  return LATIN.has(word[0]!);
}

/** What a name's spellings share: `dostoyevsky`, `dostojewskij` and `достоевскии` give `~dostoevski`. */
export function soundOf(word: string): string {
  const latin = word.replace(/[^a-z]/g, (letter) => LATIN.get(letter) ?? letter);
  return `~${RULES.reduce((sound, [spelling, plain]) => sound.replace(spelling, plain), latin)}`;
}
