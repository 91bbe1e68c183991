import { Readable } from 'node:stream';
import { Catalog } from '@anaquel/catalog';
import { type DownloadLink, downloadLinkSchema } from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, UrlSigner } from '@anaquel/platform';
import { Controller, Get, HttpCode, Param, Post, Res } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import contentDisposition from 'content-disposition';
import type { FastifyReply } from 'fastify';
import { visibleBook } from '../visible-book';
import { type ExportFile, ReadingExports } from './reading-exports';

const LINK_SECONDS = 600;

async function download({ name, mediaType, content }: ExportFile, reply: FastifyReply): Promise<void> {
  await reply
    .headers({
      'content-type': mediaType,
      'content-disposition': contentDisposition(name),
      'cache-control': 'no-store',
      // Telegram's web clients fetch a Mini App's download themselves.
      'access-control-allow-origin': 'https://web.telegram.org',
    })
    .send(Readable.from(content(), { objectMode: false }));
}

@ApiTags('Reading')
@Access('reader')
@Controller('api')
export class ExportsController {
  constructor(
    private readonly files: ReadingExports,
    private readonly catalog: Catalog,
    private readonly signer: UrlSigner,
  ) {}

  @Get('reading/export')
  @Access('signed')
  @ApiOperation({ summary: "All the caller's shelves, places, ratings and marks" })
  @ApiOkResponse({ description: 'A JSON file' })
  everything(@CurrentCaller() caller: Caller, @Res() reply: FastifyReply): Promise<void> {
    return download(this.files.everything(caller), reply);
  }

  @Post('reading/export/link')
  @HttpCode(200)
  @ApiOperation({ summary: 'Get a link that downloads that export for ten minutes, with no header' })
  @ApiOkResponse({ standardSchema: downloadLinkSchema })
  linkToEverything(@CurrentCaller() caller: Caller): DownloadLink {
    const url = this.signer.sign('/api/reading/export', caller, LINK_SECONDS);
    return { url, fileName: this.files.everything(caller).name };
  }

  @Get('books/:id/notes')
  @Access('signed')
  @ApiOperation({ summary: "The caller's marks in a book, to read elsewhere" })
  @ApiOkResponse({ description: 'A Markdown file' })
  notes(@CurrentCaller() caller: Caller, @Param('id') id: string, @Res() reply: FastifyReply): Promise<void> {
    return download(this.notesOf(caller, id), reply);
  }

  @Post('books/:id/notes/link')
  @HttpCode(200)
  @ApiOperation({ summary: 'Get a link that downloads those notes for ten minutes, with no header' })
  @ApiOkResponse({ standardSchema: downloadLinkSchema })
  linkToNotes(@CurrentCaller() caller: Caller, @Param('id') id: string): DownloadLink {
    const fileName = this.notesOf(caller, id).name;
    return { url: this.signer.sign(`/api/books/${id}/notes`, caller, LINK_SECONDS), fileName };
  }

  @Post('books/:id/notes/delivery')
  @HttpCode(204)
  @ApiOperation({ summary: "Send those notes to the caller's chat" })
  @ApiNoContentResponse({ description: 'They have arrived' })
  sendNotes(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.files.sendToChat(caller, this.notesOf(caller, id));
  }

  private notesOf(caller: Caller, id: string): ExportFile {
    return this.files.notes(caller, visibleBook(this.catalog, caller, id));
  }
}
