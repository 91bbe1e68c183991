export * from './product/anaquel-command';
export * from './product/product';
export * from './telegram/driver/fake-group';
export * from './telegram/driver/fake-user';
export * from './telegram/driver/init-data';
export * from './telegram/fake-telegram';
export type { Fault } from './telegram/server/faults';
export type { Chat } from './telegram/state/chat';
export type * from './telegram/types';
