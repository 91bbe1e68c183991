export * from './readers.module';
export * from './readers.schema';
