export * from './catalog.module';
export * from './catalog.schema';
export type * from './book-record';
export * from './libraries';
export * from './covers';
export * from './files';
export * from './plain/catalog';
export * from './plain/store';
