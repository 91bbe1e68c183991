export * from './file-cache';
export * from './file-content';
export * from './file-name';
export * from './file-opener';
export * from './file-ref';
export * from './file-unavailable';
export { UnresponsiveLibrary } from './library-lane';
export * from './offers';
export * from './resolve-library-file';
