import { type OnForgetReader, StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

/** Who added each book of the inbox, by the book's folder. A forgotten reader's books stay, as nobody's. */
@Injectable()
export class Adders implements OnForgetReader {
  constructor(private readonly state: StateDatabase) {}

  set(folder: string, readerId: number): void {
    this.state.prepared('INSERT OR REPLACE INTO inbox_adders VALUES (?, ?)').run(folder, readerId);
  }

  has(folder: string, readerId: number): boolean {
    const sql = 'SELECT 1 FROM inbox_adders WHERE folder = ? AND readerId = ?';
    return this.state.prepared(sql).get(folder, readerId) !== undefined;
  }

  delete(folder: string): void {
    this.state.prepared('DELETE FROM inbox_adders WHERE folder = ?').run(folder);
  }

  onForgetReader(readerId: number): void {
    this.state.prepared('DELETE FROM inbox_adders WHERE readerId = ?').run(readerId);
  }
}
