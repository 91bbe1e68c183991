import { stemmer as arabic } from '@orama/stemmers/arabic';
import { stemmer as armenian } from '@orama/stemmers/armenian';
import { stemmer as danish } from '@orama/stemmers/danish';
import { stemmer as dutch } from '@orama/stemmers/dutch';
import { stemmer as english } from '@orama/stemmers/english';
import { stemmer as finnish } from '@orama/stemmers/finnish';
import { stemmer as french } from '@orama/stemmers/french';
import { stemmer as german } from '@orama/stemmers/german';
import { stemmer as greek } from '@orama/stemmers/greek';
import { stemmer as hungarian } from '@orama/stemmers/hungarian';
import { stemmer as hindi } from '@orama/stemmers/indian';
import { stemmer as indonesian } from '@orama/stemmers/indonesian';
import { stemmer as irish } from '@orama/stemmers/irish';
import { stemmer as italian } from '@orama/stemmers/italian';
import { stemmer as lithuanian } from '@orama/stemmers/lithuanian';
import { stemmer as nepali } from '@orama/stemmers/nepali';
import { stemmer as norwegian } from '@orama/stemmers/norwegian';
import { stemmer as portuguese } from '@orama/stemmers/portuguese';
import { stemmer as romanian } from '@orama/stemmers/romanian';
import { stemmer as russian } from '@orama/stemmers/russian';
import { stemmer as serbian } from '@orama/stemmers/serbian';
import { stemmer as spanish } from '@orama/stemmers/spanish';
import { stemmer as swedish } from '@orama/stemmers/swedish';
import { stemmer as tamil } from '@orama/stemmers/tamil';
import { stemmer as turkish } from '@orama/stemmers/turkish';
import { stemmer as ukrainian } from '@orama/stemmers/ukrainian';

type Stemmer = (word: string) => string;

/** For a language that the package lacks: its commonest affixes go, if three letters are left. */
function without(affixes: RegExp): Stemmer {
  return (word) => {
    const stem = word.replace(affixes, '');
    return stem.length >= 3 ? stem : word;
  };
}

/** Folding makes й an и, which would hide the endings that have it. */
function withShortI(stemmer: Stemmer): Stemmer {
  return (word) => stemmer(word.replace(/(?<=[аеіиоуыя])и$/, 'й')).replace('й', 'и');
}

/** The package's Bulgarian stemmer throws on some words. */
const bulgarian = without(/(?:[ео]ве|ия|[аеиоя])?(?:т[аео]|[ъя]т)?$/);
const westSlavic = without(/(?:i?ami|i?[aeiy]ch|i?e[gh]o|i?emu|ow(?:ie)?|ov[aeiy]|i?[eoy]m|[aeiouy]{1,2})$/);

/** By script, then by language. A script's first language stands in for a book that names none of them. */
const STEMMERS: [letter: RegExp, stemmers: Record<string, Stemmer>][] = [
  [
    /^[a-z]+$/,
    {
      ...{ en: english, es: spanish, fr: french, de: german, it: italian, pt: portuguese, nl: dutch },
      ...{ sv: swedish, da: danish, no: norwegian, nb: norwegian, nn: norwegian, fi: finnish, hu: hungarian },
      ...{ ro: romanian, tr: turkish, id: indonesian, ga: irish, lt: lithuanian, sr: serbian, hr: serbian },
      ...{ bs: serbian, pl: westSlavic, cs: westSlavic, sk: westSlavic, sl: westSlavic, gl: portuguese },
      ca: without(/(?:[eo]?s|[aeo])$/),
      eu: without(/(?:[ae]?(?:ren|rekin|tik|k|n)|[ae])$/),
      et: without(/(?:[aeiu](?:de|te)?(?:st|lt|ga|le|ks|[dlst])?)$/),
    },
  ],
  [/^[а-џ]/, { ru: withShortI(russian), uk: withShortI(ukrainian), bg: bulgarian, sr: serbian }],
  [/^[α-ω]/, { el: greek }],
  [/^[ա-և]/, { hy: armenian }],
  [/^[א-ת]/, { he: without(/^ו?ה|(?:ים|ות|ה)$/g), yi: without(/(?:עס|ער|ען|[ןסע])$/) }],
  [/^[ء-ۓ]/, { ar: arabic, fa: without(/(?:هاي?|ان|ات|ي)$/) }],
  [/^[ऄ-ह]/, { hi: hindi, ne: nepali }],
  [/^[அ-ஹ]/, { ta: tamil }],
];

const MIN_LETTERS = 3;
const MAX_LETTERS = 30;

function stemmersFor(word: string): Record<string, Stemmer> {
  if (word.length < MIN_LETTERS || word.length > MAX_LETTERS) return {};
  return STEMMERS.find(([letter]) => letter.test(word))?.[1] ?? {};
}

/** Those of these languages that a folded word could be in, or else the usual one of its script. */
export function languagesOf(word: string, languages: string[]): string[] {
  const stemmers = stemmersFor(word);
  const fitting = languages.filter((language) => language in stemmers);
  return fitting.length > 0 ? fitting : Object.keys(stemmers).slice(0, 1);
}

/** What a word's inflections share, such as `en whale`. The language is one from `languagesOf`. */
export function stemOf(word: string, language: string): string {
  return `${language} ${stemmersFor(word)[language]!(word)}`;
}
