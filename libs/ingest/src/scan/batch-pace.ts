const FIRST_BOOKS = 500;
const USUAL_BOOKS = 8000;
const MAX_BOOKS = 75_000;
const SHARE_OF_WRITTEN = 1 / 6;
/** On a slow disk, books appear this often however few they are. A larger batch has longer. */
const USUAL_MS = 3000;

/**
 * When a batch is full. The first are small, so that the first results come early. A batch rewrites most
 * pages of the indexes however few its books, so only batches that grow with the catalogue keep a scan linear.
 */
export class BatchPace {
  private written = 0;
  private books = FIRST_BOOKS;
  private dueAt = performance.now() + USUAL_MS;

  isFull(books: number): boolean {
    return books >= this.books || performance.now() > this.dueAt;
  }

  wrote(books: number): void {
    this.written += books;
    const warmingUp = Math.min(FIRST_BOOKS + this.written, USUAL_BOOKS);
    this.books = Math.min(Math.max(warmingUp, this.written * SHARE_OF_WRITTEN), MAX_BOOKS);
    this.dueAt = performance.now() + USUAL_MS * Math.max(this.books / USUAL_BOOKS, 1);
  }
}
