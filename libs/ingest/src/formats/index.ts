export * from './read-book';
export * from './unreadable';
export * from './sidecar';
