import { EventEmitter } from 'node:events';

/** `searched` follows the first page of each search. */
export class SearchEvents extends EventEmitter<{ searched: [{ milliseconds: number; found: boolean }] }> {}
