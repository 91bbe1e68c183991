export * from './read-book';
export * from './unreadable';
