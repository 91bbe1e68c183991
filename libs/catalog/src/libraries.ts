import { Injectable } from '@nestjs/common';

export interface Library {
  /** Stored, and independent of the path. */
  id: string;
  name: string;
  /** The absolute path on this machine. */
  root: string;
  state: 'online' | 'offline';
}

/** The libraries being served. Ingest keeps the list current. */
@Injectable()
export class Libraries {
  private byId = new Map<string, Library>();

  all(): Library[] {
    return [...this.byId.values()];
  }

  get(id: string): Library | undefined {
    return this.byId.get(id);
  }

  replace(libraries: Library[]): void {
    this.byId = new Map(libraries.map((library) => [library.id, library]));
  }
}
