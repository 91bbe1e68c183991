import { type PointerEvent, type ReactNode, useState } from 'react';
import { Card } from '../parts/card';

export interface Series {
  name: string;
  paint: 'strong' | 'soft' | 'other' | 'bad';
  /** One for each column. */
  values: number[];
}

interface BarChartProps {
  title: string;
  period: string;
  columns: string[];
  series: Series[];
  /** For rising levels of one measure, such as percentiles: they overlap, and have no total. */
  levels?: boolean;
  format: (value: number) => string;
  empty: string;
}

const GAP = 0.14;
/** A share of the height that keeps one among thousands visible. */
const THINNEST = 0.015;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function Table({ title, period, columns, series, format }: BarChartProps): ReactNode {
  return (
    <div className="visually-hidden">
      <table aria-label={title}>
        <thead>
          <tr>
            {[period, ...series.map(({ name }) => name)].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {columns.map(
            (column, index) =>
              series.some(({ values }) => values[index]) && (
                <tr key={index}>
                  <th scope="row">{column}</th>
                  {series.map(({ name, values }) => (
                    <td key={name}>{format(values[index] ?? 0)}</td>
                  ))}
                </tr>
              ),
          )}
        </tbody>
      </table>
    </div>
  );
}

/** Stacked bars. The legend gives the totals, or the column being pointed at; a screen reader gets a table. */
export function BarChart(props: BarChartProps): ReactNode {
  const { title, period, columns, series, levels, format, empty } = props;
  const [pointed, setPointed] = useState<number>();
  const stacks = columns.map((_, column) => series.map(({ values }) => values[column] ?? 0));
  const tops = stacks.map((stack) =>
    levels ? stack : stack.map((_, layer) => sum(stack.slice(0, layer + 1))),
  );
  const highest = Math.max(...tops.flat());
  const shown = pointed ?? (levels ? stacks.map((stack) => sum(stack) > 0).lastIndexOf(true) : -1);

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const column = Math.floor(((clientX - left) / width) * columns.length);
    setPointed(Math.max(0, Math.min(columns.length - 1, column)));
  }
  function bar(column: number, layer: number): ReactNode {
    if (!stacks[column]?.[layer]) return null;
    const top = (at: number): number => (tops[column]?.[at] ?? 0) / highest;
    const height = Math.max(top(layer) - top(layer - 1), THINNEST);
    const y = 1 - top(layer - 1) - height;
    const paint = series[layer]?.paint;
    return <rect key={layer} data-paint={paint} x={column + GAP} y={y} width={1 - 2 * GAP} height={height} />;
  }

  return (
    <Card title={title} aside={<span className="muted">{columns[shown] ?? period}</span>}>
      {highest === 0 ? (
        <p className="chart-empty">{empty}</p>
      ) : (
        <>
          <dl className="figures legend">
            {series.map(({ name, paint, values }) => (
              <div key={name}>
                <dt data-paint={paint}>{name}</dt>
                <dd>{format(values[shown] ?? sum(values))}</dd>
              </div>
            ))}
          </dl>
          <div className="chart" dir="ltr" aria-hidden>
            <span>{format(highest)}</span>
            <svg
              viewBox={`0 0 ${columns.length} 1`}
              preserveAspectRatio="none"
              onPointerDown={point}
              onPointerMove={point}
              onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(undefined)}
            >
              {pointed !== undefined && <rect className="pointed" x={pointed} width={1} height={1} />}
              {columns.map((_, column) => (
                <g key={column}>{series.map((_, layer) => bar(column, layer))}</g>
              ))}
            </svg>
            <span>{columns[0]}</span>
            <span>{columns.at(-1)}</span>
          </div>
          <Table {...props} />
        </>
      )}
    </Card>
  );
}
