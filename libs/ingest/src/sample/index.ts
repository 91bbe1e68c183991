export * from './write-sample-library';
