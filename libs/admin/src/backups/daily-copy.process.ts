import { constants, setPriority } from 'node:os';
import { answerRequests, DataFolder, isDamage, messageOf, snapshotDaily } from '@anaquel/platform';
import { BackupFolder } from './backup-folder';
import { removeAbandonedStages } from './stage';

export interface CopyRequest {
  DATA_DIR: string;
  BACKUP_DIR: string | undefined;
  day: string;
}

export interface CopyResult {
  isStateDamaged: boolean;
  /** Why the snapshot or the backup was not made. */
  problem: string | null;
  lastBackupAt: string | null;
}

setPriority(constants.priority.PRIORITY_BELOW_NORMAL);

answerRequests(async ({ DATA_DIR, BACKUP_DIR, day }: CopyRequest): Promise<CopyResult> => {
  const folder = new DataFolder({ DATA_DIR });
  const backups = BACKUP_DIR ? new BackupFolder(folder, BACKUP_DIR) : undefined;
  const errors: unknown[] = [];
  try {
    removeAbandonedStages(folder);
    snapshotDaily(folder, day);
  } catch (error) {
    errors.push(error);
  }
  await backups?.add(day).catch((error: unknown) => errors.push(error));
  return {
    isStateDamaged: errors.some(isDamage),
    problem: errors.length > 0 ? messageOf(errors.at(-1)) : null,
    lastBackupAt: backups?.lastWrittenAt() ?? null,
  };
});
