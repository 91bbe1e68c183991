/** A kind of job. The feature that owns it declares it, and registers its handler with `Jobs`. */
export class JobType<Data, Result> {
  /** Only ties the two types to the name. Both are plain JSON. */
  declare readonly signature: (data: Data) => Result;

  constructor(
    readonly name: string,
    /** A `local` job leaves its work on the asker's disk, so it never goes through Redis. */
    readonly options: { local?: boolean } = {},
  ) {}
}

/** A job ended with no result. With no `fault` it never began, or was cut off by an orderly stop. */
export class JobLost extends Error {
  constructor(readonly fault: string | null) {
    super(fault ?? 'The job was released');
  }
}

export interface Handler {
  concurrency: number;
  run: (data: never, signal: AbortSignal) => Promise<unknown>;
}

/** By job name. */
export type Handlers = ReadonlyMap<string, Handler>;

export interface Runner {
  name: string;
  concurrency: number;
}

/** A job runs once. Whether to try again is for its owner to say. */
export interface Driver {
  run(name: string, id: string, data: unknown): Promise<unknown>;
  /** The processes that take such jobs, as last seen. */
  runners(name: string): Runner[];
  /** Brings `runners` up to date. */
  refresh?(): Promise<void>;
  /** Cuts off this process's running jobs, whose promises then never settle. */
  close(): Promise<void> | void;
}

export const SERVER = 'server';
