import { startUploadWorker } from '@anaquel/delivery';
import { createLogger, loadSettings } from '@anaquel/platform';
import { TelegramSender } from '@anaquel/telegram';
import { Logger } from '@nestjs/common';

export async function worker(): Promise<void> {
  const settings = loadSettings();
  Logger.overrideLogger(await createLogger(settings));
  const stopWorker = await startUploadWorker(settings, new TelegramSender(settings));
  let stopping: Promise<void> | undefined;
  const stop = (): void => void (stopping ??= stopWorker().then(() => process.exit(0)));
  process.on('SIGTERM', stop).on('SIGINT', stop);
}
