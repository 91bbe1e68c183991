export * from './ingest.module';
export * from './ingest.schema';
export * from './ingest-events';
export * from './libraries/last-served-roots';
export type { TagRename } from './look/protocol';
export * from './scanning/progress-bar';
export * from './scanning/scans';
export * from './store/arrivals';
export * from './store/scan-journal';
