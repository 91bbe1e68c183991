export { Favorites } from './favorites/favorites';
export { Follows } from './follows/follows';
export { type News, NewsSender } from './follows/news-sender';
export { History } from './history/history';
export { BookMarks } from './marks/book-marks';
export type { ReadingState } from './reading/reading-state';
export { Readings } from './reading/readings';
export * from './shelves.module';
export * from './shelves.schema';
