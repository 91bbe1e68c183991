import type { PartSource } from './part-source';

export const CHUNK_BYTES = 65_536;
const RETRY_MS = 3000;

/** A PDF's bytes, by ranges. pdf.js begins with the first and the last chunk, so those are fetched at once. */
export class PdfFile {
  readonly size: number;
  private readonly ends = new Map<string, Promise<ArrayBuffer>>();
  private isClosed = false;

  constructor(
    private readonly source: PartSource,
    private readonly onFailure: (error: Error) => void,
  ) {
    this.size = source.book.sections[0]?.size ?? 0;
    for (const begin of new Set([0, this.size - 1 - ((this.size - 1) % CHUNK_BYTES)])) {
      const end = Math.min(begin + CHUNK_BYTES, this.size);
      const bytes = this.fetch(begin, end);
      // `read` reports a failure.
      bytes.catch(() => undefined);
      this.ends.set(`${begin}-${end}`, bytes);
    }
  }

  /** pdf.js cannot be told that a range failed, so it is asked for until it comes. */
  read(begin: number, end: number, onBytes: (bytes: Uint8Array) => void, isRetry = false): void {
    if (this.isClosed) return;
    const early = this.ends.get(`${begin}-${end}`);
    this.ends.delete(`${begin}-${end}`);
    (early ?? this.fetch(begin, end)).then(
      (bytes) => this.isClosed || onBytes(new Uint8Array(bytes)),
      (error: Error) => {
        if (!isRetry) this.onFailure(error);
        setTimeout(() => this.read(begin, end, onBytes, true), RETRY_MS);
      },
    );
  }

  close(): void {
    this.isClosed = true;
  }

  private fetch(begin: number, end: number): Promise<ArrayBuffer> {
    return this.source.fetch('pdf', { range: `bytes=${begin}-${end - 1}` });
  }
}
