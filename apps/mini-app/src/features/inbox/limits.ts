import type * as contracts from '@anaquel/contracts';

/** Importing the values would bundle zod; their types keep them equal. */
export const MAX_UPLOAD_BYTES: typeof contracts.MAX_UPLOAD_BYTES = 500_000_000;
export const MAX_COVER_BYTES: typeof contracts.MAX_COVER_BYTES = 20_000_000;
