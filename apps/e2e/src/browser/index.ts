export * from './accessibility';
export * from './chromium';
export * from './script-weight';
export * from './slow-phone';
export * from './telegram-client';
export * from './until';
export * from './visitor';
export * from './webkit';
