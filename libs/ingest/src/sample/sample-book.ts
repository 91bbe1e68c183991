import type { CoverDesign } from './cover';

export interface SampleBook {
  /** `|` stands for a space where the cover breaks the line. */
  title: string;
  author: string;
  year: number;
  series?: [name: string, index: number];
  tags: string[];
  cover: CoverDesign;
  synopsis: string;
  /** Each `body` is XHTML. A book without chapters holds only its synopsis. */
  chapters?: { title: string; body: string }[];
  /** SVG, by file name. */
  pictures?: Record<string, string>;
}
