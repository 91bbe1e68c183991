/** One book of the benchmark, and one line of a corpus file, in which only `title` is required. */
export interface BenchRecord {
  title: string;
  authors: string[];
  tags: string[];
  series?: string;
  seriesIndex?: number;
  language?: string;
  year?: number;
  publisher?: string;
  isbn?: string;
  description?: string;
  rating?: number;
}
