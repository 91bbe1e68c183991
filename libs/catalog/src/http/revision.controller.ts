import { createHash, randomUUID } from 'node:crypto';
import { type Revision, revisionSchema } from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, StateDatabase } from '@anaquel/platform';
import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { HiddenBooks } from '../state/hidden-books';
import { CatalogDatabase } from '../store/catalog-database';

/** Hashed with a secret, so that it tells a reader that something changed and not how much. */
function digest(secret: string, value: unknown): string {
  return createHash('sha256').update(secret).update(JSON.stringify(value)).digest('base64url').slice(0, 12);
}

@ApiTags('Status')
@Access('reader')
@Controller('api/revision')
export class RevisionController {
  constructor(
    private readonly catalog: CatalogDatabase,
    private readonly hidden: HiddenBooks,
    private readonly state: StateDatabase,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Whether anything has changed, for a page that stays open' })
  @ApiOkResponse({ standardSchema: revisionSchema })
  revision(@CurrentCaller() caller: Caller): Revision {
    const { secret } = this.catalog.read(this.hidden.ids(), (snapshot) =>
      snapshot.derive('revision', () => ({ secret: randomUUID() })),
    );
    const writes = this.state.prepared<number>('SELECT total_changes()').pluck().get();
    // The caller's scope and preferences decide what their lists hold.
    return { catalog: digest(secret, caller), state: digest(secret, writes) };
  }
}
