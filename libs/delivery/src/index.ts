export * from './delivery.module';
export * from './delivery.schema';
export * from './delivery-events';
export * from './scheduling/flood-pacer';
export * from './sender';
