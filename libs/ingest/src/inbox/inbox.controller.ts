import { Catalog } from '@anaquel/catalog';
import {
  type Addition,
  additionSchema,
  type BookEdits,
  bookEditsSchema,
  type Editing,
  editingSchema,
  type InboxChange,
  inboxChangeSchema,
  MAX_COVER_BYTES,
  MAX_UPLOAD_BYTES,
  type UploadQuery,
  uploadQuerySchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Put, Query, Req } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import pTimeout from 'p-timeout';
import { Inbox, SCAN_WAIT_MS } from './inbox';
import { InboxEditor } from './inbox-editor';
import type { IncomingFile } from './staging';

const BYTES = 'application/octet-stream';
const FILE_BODY = { schema: { type: 'string', format: 'binary' } };

function fileIn({ raw, headers }: FastifyRequest, maxBytes: number): IncomingFile {
  async function* bytes(): AsyncIterable<Uint8Array> {
    if (headers['content-type'] !== BYTES) throw new Problem(415, 'not-a-file', `Send the file as ${BYTES}.`);
    try {
      // The connection must outlive a refusal, to carry it.
      yield* raw.iterator({ destroyOnReturn: false });
    } catch (error) {
      throw raw.readableAborted ? new Problem(400, 'cut-off', 'The file did not arrive whole.') : error;
    }
  }
  return { bytes: bytes(), size: Number(headers['content-length'] ?? 0), maxBytes };
}

@ApiTags('Inbox')
@Access('reader')
@Controller('api')
export class InboxController {
  constructor(
    private readonly inbox: Inbox,
    private readonly editor: InboxEditor,
    private readonly catalog: Catalog,
  ) {}

  @Post('inbox')
  @HttpCode(200)
  @ApiOperation({ summary: 'Add a book: for admins, and readers who may add books' })
  @ApiConsumes(BYTES)
  @ApiBody(FILE_BODY)
  @ApiOkResponse({ standardSchema: additionSchema })
  async add(
    @CurrentCaller() caller: Caller,
    @Query({ schema: uploadQuerySchema }) { name }: UploadQuery,
    @Req() request: FastifyRequest,
  ): Promise<Addition> {
    const { outcome, listed } = await this.inbox.add(caller, { name, ...fileIn(request, MAX_UPLOAD_BYTES) });
    const book = await pTimeout(listed, { milliseconds: SCAN_WAIT_MS, message: false });
    const shown = book && this.catalog.book(caller.scope, book.id);
    return {
      outcome,
      pending: outcome === 'added' && !book,
      book: shown ? { id: shown.id, title: shown.title } : null,
    };
  }

  @Get('books/:id/editing')
  @ApiOperation({ summary: 'Whether the caller can edit a book here' })
  @ApiOkResponse({ standardSchema: editingSchema })
  editing(@CurrentCaller() caller: Caller, @Param('id') id: string): Editing {
    return this.editor.editing(caller, id);
  }

  @Patch('inbox/:id')
  @ApiOperation({ summary: 'Edit a book in the inbox. Fields that are left out stay' })
  @ApiOkResponse({ standardSchema: inboxChangeSchema })
  edit(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: bookEditsSchema }) edits: BookEdits,
  ): Promise<InboxChange> {
    return this.editor.edit(caller, id, edits);
  }

  @Put('inbox/:id/cover')
  @ApiOperation({ summary: 'Give a book in the inbox a cover' })
  @ApiConsumes(BYTES)
  @ApiBody(FILE_BODY)
  @ApiOkResponse({ standardSchema: inboxChangeSchema })
  setCover(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Req() request: FastifyRequest,
  ): Promise<InboxChange> {
    return this.editor.setCover(caller, id, fileIn(request, MAX_COVER_BYTES));
  }

  @Delete('inbox/:id')
  @ApiOperation({ summary: 'Remove a book from the inbox, and delete its file' })
  @ApiOkResponse({ standardSchema: inboxChangeSchema })
  remove(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<InboxChange> {
    return this.editor.remove(caller, id);
  }
}
