import type { Book } from '../book';
import type { PreparedSql } from '../store/prepared-sql';
import { authorKey } from '../text/author-names';
import { facetSql, partOfSeries } from '../text/facets';
import { fold } from '../text/fold';

type Volume = Pick<Book, 'title' | 'authors'> & { num: number; series: NonNullable<Book['series']> };

/** The books of each series name that has several authors, or that is parted now. */
const SHARED_NAMES = `
  SELECT json_group_array(num) FROM heads WHERE series <> '' GROUP BY ${facetSql('series', 'facets')}
  HAVING count(DISTINCT authors) > 1 OR max(facets GLOB '*_s${'[0-9a-z]'.repeat(11)}*')`;
const VOLUMES = `
  SELECT json_group_array(json_set(summary, '$.num', num))
  FROM (SELECT value AS num FROM json_each(?)) CROSS JOIN contents USING (num)`;
/** A name with more books is a publisher's collection. */
const MAX_BOOKS = 1000;

/** Books are in one circle if they share an author, or are the same volume under another spelling of the name. */
function circlesOf(volumes: Volume[]): Volume[][] {
  const circleOf = new Map<string, { links: string[]; volumes: Volume[] }>();
  for (const volume of volumes) {
    const links = [
      ...volume.authors.map(({ name }) => authorKey(name)),
      `#${volume.series.index} ${fold(volume.title)}`,
    ].filter(Boolean);
    const met = [...new Set(links.flatMap((link) => circleOf.get(link) ?? []))];
    const circle = {
      links: [...new Set([...links, ...met.flatMap((other) => other.links)])],
      volumes: [...met.flatMap((other) => other.volumes), volume],
    };
    for (const link of circle.links) circleOf.set(link, circle);
  }
  return [...new Set(circleOf.values())].map((circle) => circle.volumes);
}

function numbersOf(circle: Volume[]): number[] {
  return [...new Set(circle.flatMap(({ series }) => series.index ?? []))];
}

/** Many hands take turns with the numbers of one series. Unrelated series each count from one. */
function areUnrelated(circles: Volume[][]): boolean {
  const numbers = circles.map(numbersOf);
  const claims = new Map<number, number>();
  for (const number of numbers.flat()) claims.set(number, (claims.get(number) ?? 0) + 1);
  // Calibre gives 1 to every book that nobody has numbered.
  if (claims.size === 1 && circles.length > 2) return false;
  const contested = [...claims.keys()].filter((number) => claims.get(number)! > 1);
  const rivals = numbers.filter(
    (own) => own.filter((number) => contested.includes(number)).length * 2 >= (own.length || 1),
  );
  return (contested.includes(1) || contested.length > 1) && rivals.length * 2 >= circles.length;
}

/** One of the unrelated series may itself be by many hands: a circle with no first volume fills another's gaps. */
function withSequelsJoined(circles: Volume[][]): Volume[][] {
  const begins = (circle: Volume[]): boolean => numbersOf(circle).includes(1);
  const parts = circles
    .filter(begins)
    .sort((a, b) => b.length - a.length || founderOf(a).localeCompare(founderOf(b)));
  for (const sequel of circles.filter((circle) => !begins(circle))) {
    const host = parts.find((part) => !numbersOf(part).some((number) => numbersOf(sequel).includes(number)));
    if (host) host.push(...sequel);
    else parts.push(sequel);
  }
  return parts;
}

/** The id of the first author of a circle's first volume. It is the same after a rebuild. */
function founderOf(circle: Volume[]): string {
  const inOrder = circle.toSorted(
    (a, b) =>
      (a.series.index ?? Infinity) - (b.series.index ?? Infinity) ||
      a.authors[0]!.id.localeCompare(b.authors[0]!.id),
  );
  return inOrder[0]!.authors[0]!.id;
}

/** The books whose `series.part` is not what it should be, with the right one. */
export function misplacedInSeries(catalog: PreparedSql): Map<number, string | undefined> {
  const misplaced = new Map<number, string | undefined>();
  for (const nums of catalog.column<string>(SHARED_NAMES)) {
    if ((JSON.parse(nums) as number[]).length > MAX_BOOKS) continue;
    const volumes = catalog.json<Volume[]>(VOLUMES, nums);
    const circles = circlesOf(volumes.filter(({ authors }) => authors.length > 0));
    const parts = new Map<Volume, string>();
    for (const circle of areUnrelated(circles) ? withSequelsJoined(circles) : []) {
      const founder = founderOf(circle);
      for (const volume of circle) parts.set(volume, founder);
    }
    for (const volume of volumes)
      if (partOfSeries(volume.series.id) !== parts.get(volume)) misplaced.set(volume.num, parts.get(volume));
  }
  return misplaced;
}
