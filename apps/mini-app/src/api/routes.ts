import type { ApiRoutes, Page } from '@anaquel/contracts';

/** A method and a path, such as `GET /books/:id`. */
export type Route = keyof ApiRoutes;
export type Answer<R extends Route> = ApiRoutes[R]['answer'];

type PathNames<Path> = Path extends `${string}:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | PathNames<Tail>
    : Rest
  : never;

/** Empty ones are left out of the address. */
export type QueryValue = string | number | boolean | null | undefined;

/** What a call takes: the path's `:names`, the query's values, and the JSON under `body`. */
export type Input<R extends Route> = Record<PathNames<R>, string | number> &
  (ApiRoutes[R] extends { query: infer Query } ? { [Name in keyof Query]?: QueryValue } : unknown) &
  (ApiRoutes[R] extends { body: infer Body } ? { body: Body } : unknown);

/** The input as an argument, which may be left out when nothing in it is required. */
export type InputArgument<R extends Route> = object extends Input<R> ? [input?: Input<R>] : [input: Input<R>];

export type GetRoute = Extract<Route, `GET ${string}`>;
export type PagedRoute = { [R in GetRoute]: Answer<R> extends Page<unknown> ? R : never }[GetRoute];
export type ItemOf<R extends PagedRoute> = Answer<R>['items'][number];
