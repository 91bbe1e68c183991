export { Favorites } from './favorites/favorites';
export { FollowNews, type News } from './follows/follow-news';
export { type FollowRefusal, Follows } from './follows/follows';
export { History, type ReceivedBook } from './history/history';
export * from './shelves.module';
export * from './shelves.schema';
