export * from './admin.module';
export * from './admin.schema';
export { isBackup, unpack } from './backups/archive';
export { withStage } from './backups/stage';
export { writeBackup } from './backups/write-backup';
