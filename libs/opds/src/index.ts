export * from './opds.module';
