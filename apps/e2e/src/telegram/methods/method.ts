import type { Upload } from '../server/upload';
import type { World } from '../state/world';
import type { Params } from '../types';

export interface Connection {
  uploads: Map<string, Upload>;
  /** Aborted when the bot hangs up. */
  gone: AbortSignal;
}

export type Method = (world: World, params: Params, connection: Connection) => unknown;

export type Methods = Record<string, Method>;
