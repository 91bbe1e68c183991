export * from './http-client';
export * from './percentiles';
export * from './print-table';
export * from './process-usage';
export * from './timing-row';
