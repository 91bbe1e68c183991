export * from './book-formats';
export * from './file-fault';
export * from './open-file';
export * from './resolve-library-file';
export * from './zip-archive';
export { UnresponsiveLibrary } from './library-lane';
export * from './loose-name';
