export * from './opds.module';
export * from './opds.schema';
