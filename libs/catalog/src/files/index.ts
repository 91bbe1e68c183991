export * from './resolve-library-file';
export { UnresponsiveLibrary } from './library-lane';
