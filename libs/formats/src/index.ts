export * from './book-formats';
export * from './containers';
export * from './file-fault';
export * from './loose-name';
export * from './mobi-file';
export * from './open-file';
export * from './xml';
export * from './zip-archive';
