import { type ChildProcess, fork, type ForkOptions } from 'node:child_process';
import { builtFile } from '../build-dir';

/** Starts `NAME.process.ts`. Messages are structured clones, so they can hold buffers and maps. */
export function startProcess(name: string, options?: ForkOptions): ChildProcess {
  return fork(builtFile(`${name}.process.cjs`), {
    serialization: 'advanced',
    execArgv: [],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    ...options,
  });
}
