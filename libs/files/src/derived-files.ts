import { readFile } from 'node:fs/promises';
import { type Conversion, convertBook, isBuiltIn } from '@anaquel/convert';
import { FileFault } from '@anaquel/formats';
import { type Jobs, JobType } from '@anaquel/jobs';
import { messageOf, Subprocess } from '@anaquel/platform';
import { LRUCache } from 'lru-cache';
import type { FileCache } from './file-cache';
import { FileUnavailable } from './file-unavailable';
import type { FoundFile } from './resolve-library-file';
import type { Unpacking } from './unpack.process';

/** `name` is the file's in the cache, and changes with all that its bytes depend on. */
type UnpackJob = Omit<Unpacking, 'target'> & { name: string };
type ConvertJob = Omit<Conversion, 'target' | 'cover'> & { name: string; coverPath: string | null };

const UNPACK = new JobType<UnpackJob, FoundFile>('unpack', { local: true });
const CONVERT = new JobType<ConvertJob, FoundFile>('convert', { local: true });
/** Apart, because it can take minutes. */
const CONVERT_WITH_CALIBRE = new JobType<ConvertJob, FoundFile>('convert-with-calibre', { local: true });

function conversionFault({ cause, message }: FileFault): FileUnavailable {
  if (cause === 'encrypted') return new FileUnavailable('conversion-drm', message);
  return new FileUnavailable(
    cause.startsWith('too-') ? 'conversion-too-large' : 'conversion-failed',
    message,
  );
}

/** Makes the files that no library holds as such. Each is made once however many ask, and kept in a cache. */
export class DerivedFiles {
  private readonly unpacker = new Subprocess<Unpacking, void>('unpack', {
    timeLimitMs: 300_000,
    idleMs: 20_000,
  });
  /** So that a book that takes minutes to fail does not take them again for each reader. */
  private readonly faults = new LRUCache<string, FileUnavailable>({ max: 1000, ttl: 600_000 });

  constructor(
    private readonly cache: FileCache,
    private readonly jobs: Jobs,
  ) {
    jobs.handle(UNPACK, 1, (job) => this.runUnpack(job));
    jobs.handle(CONVERT, 1, (job) => this.runConvert(job));
    jobs.handle(CONVERT_WITH_CALIBRE, 1, (job) => this.runConvert(job));
  }

  async unpack(job: UnpackJob): Promise<FoundFile> {
    return (await this.cache.find(job.name)) ?? this.jobs.run(UNPACK, job.name, job);
  }

  /** `prepare` is called only if the file has to be made. */
  async convert(name: string, prepare: () => Promise<Omit<ConvertJob, 'name'>>): Promise<FoundFile> {
    const cached = await this.cache.find(name);
    if (cached) return cached;
    const fault = this.faults.get(name);
    if (fault) throw fault;
    const job = { ...(await prepare()), name };
    return this.jobs.run(isBuiltIn(job) ? CONVERT : CONVERT_WITH_CALIBRE, name, job);
  }

  private runUnpack({ name, ...unpacking }: UnpackJob): Promise<FoundFile> {
    return this.make(name, (target) =>
      this.unpacker.run({ ...unpacking, target }).catch((error: unknown) => {
        throw new FileUnavailable('file-unreadable', `${unpacking.path}: ${messageOf(error)}`);
      }),
    );
  }

  private runConvert({ name, coverPath, ...conversion }: ConvertJob): Promise<FoundFile> {
    return this.make(name, async (target) => {
      const cover = coverPath === null ? null : await readFile(coverPath);
      await convertBook({ ...conversion, cover, target }).catch((error: unknown) => {
        if (!(error instanceof FileFault)) throw error;
        const fault = conversionFault(error);
        this.faults.set(name, fault);
        throw fault;
      });
    });
  }

  /** A job for the same file may have ended since this one was asked for. */
  private async make(name: string, write: (target: string) => Promise<void>): Promise<FoundFile> {
    return (await this.cache.find(name)) ?? this.cache.add(name, write);
  }
}
