export { JobLost, JobType } from './job';
export * from './jobs';
export * from './jobs.module';
