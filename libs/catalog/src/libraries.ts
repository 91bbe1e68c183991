import { type FileResolution, type Library, resolveLibraryFile } from '@anaquel/files';
import { Injectable } from '@nestjs/common';
import type { Book } from './book';

export type { Library };

const OFFLINE = { found: false, reason: 'offline' } as const;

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

  /** Finds one of a book's files on disk. An offline library is not touched. */
  async locate({ libraryId, folder }: Book, name: string): Promise<FileResolution | typeof OFFLINE> {
    const library = this.get(libraryId);
    if (library?.state !== 'online') return OFFLINE;
    return resolveLibraryFile({ root: library.root, folder, name }, this.roots());
  }

  replace(libraries: Library[]): void {
    this.byId = new Map(libraries.map((library) => [library.id, library]));
  }
}
