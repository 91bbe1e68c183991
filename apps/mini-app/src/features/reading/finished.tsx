import type { ReactNode } from 'react';
import { NextInSeries } from './next-in-series';
import { StarPicker } from './star-picker';
import { useReading } from './use-reading';

/** What follows a book's last page. Needs the `reading` catalogue. */
export function Finished({ bookId }: { bookId: string }): ReactNode {
  const [reading, change] = useReading(bookId);
  if (!reading) return null;
  return (
    <div className="my-book">
      <StarPicker value={reading.stars} onChange={(stars) => change({ stars })} />
      {reading.nextInSeries && <NextInSeries book={reading.nextInSeries} />}
    </div>
  );
}
