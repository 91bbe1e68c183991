export * from './classify-failure';
export * from './multipart-call';
export * from './paced-call';
export * from './telegram-sender';
