import { mkdtemp, opendir, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { FileOpener, isInside, type Library } from '@anaquel/files';
import { Jobs } from '@anaquel/jobs';
import { BotIdentity, messageOf, OwnerError, type Settings } from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import { ChatJobs, type Upload, UPLOAD_BOOK } from './chat-jobs';
import type { Sender } from './sender';

/** A worker with a wrong path would take jobs only to fail them. */
async function checkMounts(mounts: string[]): Promise<void> {
  for (const mount of mounts) {
    const folder = await opendir(mount).catch((error: unknown) => {
      throw new OwnerError(`Cannot read the library ${mount} (${messageOf(error)}). Check LIBRARY_PATH.`);
    });
    await folder.close();
  }
}

/** `mounts` stand for the server's `LIBRARY_PATH`, in the same order. A library may lie deep inside one. */
function librariesHere({ libraries, libraryPath }: Upload, mounts: string[]): Library[] {
  const deepestFirst = libraryPath.toSorted((a, b) => b.length - a.length);
  return libraries.map((library) => {
    const path = deepestFirst.find((candidate) => isInside(candidate, library.root));
    const mount = path && !mounts.includes(path) && mounts[libraryPath.indexOf(path)];
    return mount ? { ...library, root: join(mount, relative(path, library.root)) } : library;
  });
}

/** Starts taking uploads from Redis. Resolves with the function that stops it. */
export async function startUploadWorker(settings: Settings, sender: Sender): Promise<() => Promise<void>> {
  const { REDIS_URL: url, UPLOAD_CONCURRENCY: concurrency, LIBRARY_PATH: mounts } = settings;
  const botId = new BotIdentity(settings).id;
  if (!url) throw new OwnerError("A worker needs REDIS_URL, the address of the server's Redis.");
  if (botId === null) throw new OwnerError("A worker needs TELEGRAM_BOT_TOKEN, the same as the server's.");
  if (concurrency === 0) throw new OwnerError('A worker needs an UPLOAD_CONCURRENCY of 1 or more.');
  await checkMounts(mounts);

  const logger = new Logger('Worker');
  const jobs = new Jobs();
  const cacheFolder = await mkdtemp(join(tmpdir(), 'anaquel-worker-'));
  const handlers = new ChatJobs(sender, new FileOpener(cacheFolder, jobs));
  jobs.handle(UPLOAD_BOOK, concurrency, async (upload, signal) => {
    const outcome = await handlers.upload({ ...upload, libraries: librariesHere(upload, mounts) }, signal);
    if ('detail' in outcome) logger.warn(`An upload did not go through: ${outcome.detail ?? outcome.kind}`);
    else logger.log(`Upload: ${outcome.kind}`);
    return outcome;
  });
  const stop = await jobs.startWorker({ url, botId }, `${hostname()}:${process.pid}`);
  return async () => {
    await stop(settings.SHUTDOWN_SECONDS * 1000);
    await rm(cacheFolder, { recursive: true, force: true });
  };
}
