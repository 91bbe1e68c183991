export * from './device-keys';
export * from './devices.module';
