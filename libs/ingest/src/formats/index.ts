export type { ProblemCause } from '@anaquel/catalog';
export * from './read-book';
