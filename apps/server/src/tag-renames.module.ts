import { Catalog, CatalogModule, nameId } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { IngestEvents, IngestModule } from '@anaquel/ingest';
import { ReadersModule, TagRenames } from '@anaquel/readers';
import { Module } from '@nestjs/common';

/** Hands the renames that a scan finds to the readers module, which knows neither scans nor the catalogue. */
@Module({ imports: [CatalogModule, IngestModule, ReadersModule] })
export class TagRenamesModule {
  constructor(ingest: IngestEvents, catalog: Catalog, tagRenames: TagRenames) {
    const isInUse = (tag: string): boolean => catalog.name(WHOLE_CATALOG, 'tag', tag) !== null;
    ingest.on('tagsRenamed', (renames) => tagRenames.follow(renames, { idOf: nameId, isInUse }));
  }
}
