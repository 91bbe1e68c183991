import type { Snippet } from '@anaquel/contracts';
import { Fragment, type ReactNode } from 'react';
import { findMatches } from './find-matches';

export function Marked({ text, matches }: Snippet): ReactNode {
  return (
    <>
      {matches.map(({ start, end }, index) => (
        <Fragment key={index}>
          {text.slice(matches[index - 1]?.end ?? 0, start)}
          <mark>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(matches.at(-1)?.end ?? 0)}
    </>
  );
}

export function Highlight({ text, query }: { text: string; query?: string }): ReactNode {
  return query ? <Marked text={text} matches={findMatches(text, query)} /> : text;
}
