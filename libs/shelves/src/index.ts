export { Favorites } from './favorites/favorites';
export { FollowNews } from './follows/follow-news';
export type { News } from './follows/news-sender';
export { Follows } from './follows/follows';
export { History } from './history/history';
export * from './shelves.module';
export * from './shelves.schema';
