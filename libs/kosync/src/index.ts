export * from './kosync.module';
export * from './kosync.schema';
