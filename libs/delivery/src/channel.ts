import type { Book } from '@anaquel/catalog';
import type { FailureReason } from '@anaquel/contracts';
import type { Offer } from '@anaquel/files';
import type { JobType } from '@anaquel/jobs';
import type { Caller } from '@anaquel/platform';
import type { StoredFile } from './chat/file-id-cache';
import type { SendFailure } from './chat/sender';
import type { DeliveryOrder, DeliveryRow, Wanted } from './ledger/delivery.entity';
import type { Refused } from './texts/refusals';

/** A way for a book to reach a reader. It holds only what the ways do not share; `Requests` does the rest. */
export interface Channel {
  readonly destination: DeliveryOrder['destination'];
  /** Where not every offer will do. */
  choose?(caller: Caller, book: Book, format: string | undefined): Offer | Refused;
  /** Where a request stands for later ones beyond a double tap. */
  earlier?(wanted: Wanted): DeliveryRow | undefined;
  /** A limit of its own on new orders. */
  refusal?(order: DeliveryOrder): Refused | null;
}

export interface Failure {
  kind: 'failed';
  reason: FailureReason;
  detail: string | null;
  /** The file's real size, where that is the cause. */
  size?: number;
}

export function failure(reason: FailureReason, detail: string | null = null): Failure {
  return { kind: 'failed', reason, detail };
}

/** How one try at a delivery went. */
export type Outcome =
  | { kind: 'sent'; size?: number; uploaded?: boolean; stored?: StoredFile }
  | Failure
  /** To be planned afresh, at no cost in attempts. */
  | { kind: 'again'; refused?: StoredFile }
  | { kind: 'outage'; detail: string }
  | Extract<SendFailure, { kind: 'flood' | 'migrated' | 'unauthorized' | 'chat-closed' | 'topic-gone' }>;

export type DeliveryJob = JobType<never, Outcome>;
export type RunJob = <Data>(type: JobType<Data, Outcome>, data: Data) => Promise<Outcome>;

/** A row's next try: the job that it needs room for, and how to start it. */
export interface Plan {
  job: DeliveryJob;
  /** The file that the job uploads. Whoever else wants it waits for its `file_id`. */
  upload?: { key: string; converted: boolean };
  start(run: RunJob): Promise<Outcome>;
}
