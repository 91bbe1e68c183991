export * from './shelves.module';
export * from './shelves.schema';
