export * from './bot-api';
export * from './classify-failure';
export * from './diagnosis';
export * from './paced-telegram';
export * from './telegram-sender';
