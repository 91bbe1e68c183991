export * from './book-formats';
export * from './resolve-library-file';
