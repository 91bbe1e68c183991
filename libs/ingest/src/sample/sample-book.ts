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
}
