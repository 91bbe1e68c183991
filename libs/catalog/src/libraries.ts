import type { Library } from '@anaquel/files';
import { Injectable } from '@nestjs/common';

export type { Library };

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

  /** Where a symbolic link in a library may lead. */
  roots(): string[] {
    return this.all().map(({ root }) => root);
  }

  replace(libraries: Library[]): void {
    this.byId = new Map(libraries.map((library) => [library.id, library]));
  }
}
