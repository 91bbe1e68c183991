export * from './normalize-metadata';
export { dependsOnTimeZone, timeZoneOffset } from './year';
