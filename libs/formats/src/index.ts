export * from './book-formats';
export * from './file-fault';
export * from './loose-name';
export * from './open-file';
export * from './xml';
export * from './zip-archive';
