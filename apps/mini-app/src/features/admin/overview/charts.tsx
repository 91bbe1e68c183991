import type { Activity, DeliveryTotals, SearchHour } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { Card } from '../parts/card';
import { useWords } from '../parts/words';
import { BarChart } from './bar-chart';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** The starts of the last `count` steps. They reach the server's latest entry, whatever this device's clock says. */
function lastSteps(count: number, step: number, now: number, latest: string | undefined): string[] {
  const end = Math.max(Math.floor(now / step) * step, latest ? Date.parse(latest) : 0);
  return Array.from({ length: count }, (_, index) =>
    new Date(end - (count - 1 - index) * step).toISOString(),
  );
}

interface ChartsProps {
  activity: Activity;
  now: number;
}

export function SearchCharts({ activity: { searches }, now }: ChartsProps): ReactNode {
  const { t, locale, number, span } = useWords();
  const hours = lastSteps(24, HOUR, now, searches.at(-1)?.hour);
  const rows = hours.map((start) => searches.find(({ hour }) => hour === start));
  const each = (pick: (row: SearchHour) => number): number[] => rows.map((row) => (row ? pick(row) : 0));
  const clock = new Intl.DateTimeFormat(locale, { timeStyle: 'short' });
  const axis = {
    period: t('charts.hours'),
    columns: hours.map((hour) => clock.format(new Date(hour))),
    empty: t('charts.noSearches'),
  };
  return (
    <>
      <BarChart
        {...axis}
        title={t('charts.searches')}
        format={number}
        series={[
          { name: t('charts.found'), paint: 'strong', values: each((row) => row.searches - row.missed) },
          { name: t('books.missed'), paint: 'soft', values: each((row) => row.missed) },
        ]}
      />
      <BarChart
        {...axis}
        levels
        title={t('charts.latency')}
        format={(value) => span(value, 'millisecond')}
        series={[
          { name: t('charts.p50'), paint: 'strong', values: each((row) => row.p50) },
          { name: t('charts.p99'), paint: 'soft', values: each((row) => row.p99) },
        ]}
      />
    </>
  );
}

export function DeliveryCharts({ activity: { queue }, now }: ChartsProps): ReactNode {
  const { t, number, size, day } = useWords();
  const localNow = now - new Date(now).getTimezoneOffset() * 60_000;
  const days = lastSteps(30, DAY, localNow, queue.days.at(-1)?.day);
  const rows = days.map((start) => queue.days.find((row) => start.startsWith(row.day)));
  const each = (total: keyof DeliveryTotals): number[] => rows.map((row) => row?.[total] ?? 0);
  const axis = { period: t('charts.days'), columns: days.map(day), empty: t('charts.noDeliveries') };
  return (
    <>
      <BarChart
        {...axis}
        title={t('tabs.deliveries')}
        format={number}
        series={[
          { name: t('deliveries.status.sent'), paint: 'strong', values: each('sent') },
          { name: t('deliveries.downloaded'), paint: 'soft', values: each('downloads') },
          { name: t('deliveries.mailed'), paint: 'other', values: each('mailed') },
          { name: t('deliveries.status.failed'), paint: 'bad', values: each('failed') },
        ]}
      />
      <BarChart
        {...axis}
        title={t('charts.traffic')}
        format={size}
        series={[
          { name: t('charts.notUploaded'), paint: 'strong', values: each('bytesSaved') },
          { name: t('charts.uploaded'), paint: 'soft', values: each('bytesUploaded') },
        ]}
      />
    </>
  );
}

function HitRate({ name, hits, total }: { name: string; hits: number; total: number }): ReactNode {
  const { t, percent } = useWords();
  return (
    <div className="hit-rate">
      <svg viewBox="0 0 40 40" aria-hidden>
        <circle cx={20} cy={20} r={17} />
        {hits > 0 && (
          <circle cx={20} cy={20} r={17} pathLength={total} strokeDasharray={`${hits} ${total}`} />
        )}
      </svg>
      <p>
        {name}
        <span className="muted">{total ? t('charts.hits', { hits, total }) : t('charts.unused')}</span>
      </p>
      {total > 0 && <strong>{percent(hits / total)}</strong>}
    </div>
  );
}

export function CacheChart({ activity: { queue, covers } }: Pick<ChartsProps, 'activity'>): ReactNode {
  const { t } = useWords();
  return (
    <Card title={t('charts.reuse')}>
      <HitRate name={t('charts.fileCache')} hits={queue.totals.cacheHits} total={queue.totals.sent} />
      <HitRate name={t('charts.coverCache')} hits={covers.cacheHits} total={covers.cacheHits + covers.made} />
    </Card>
  );
}
