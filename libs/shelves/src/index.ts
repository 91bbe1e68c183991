export { Favorites } from './favorites/favorites';
export { Follows } from './follows/follows';
export { type News, NewsSender } from './follows/news-sender';
export { History } from './history/history';
export * from './shelves.module';
export * from './shelves.schema';
