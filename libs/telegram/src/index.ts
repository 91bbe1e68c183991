export * from './telegram.module';
export * from './telegram.schema';
export * from './bot-api';
