export * from './normalize-metadata';
