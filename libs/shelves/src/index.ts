export { Favorites } from './favorites/favorites';
export { FollowNews, type News } from './follows/follow-news';
export { Follows } from './follows/follows';
export { History } from './history/history';
export * from './shelves.module';
export * from './shelves.schema';
