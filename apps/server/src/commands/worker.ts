import { startUploadWorker } from '@anaquel/delivery';
import { createLogger, loadSettings } from '@anaquel/platform';
import { TelegramSender } from '@anaquel/telegram';
import { Logger } from '@nestjs/common';
import { stopOnSignal } from '../lifecycle/stop-on-signal';

export async function worker(): Promise<void> {
  const settings = loadSettings();
  Logger.overrideLogger(await createLogger(settings));
  const stopWorker = await startUploadWorker(settings, new TelegramSender(settings));
  stopOnSignal(stopWorker, settings.SHUTDOWN_SECONDS);
}
