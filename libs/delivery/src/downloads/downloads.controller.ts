import { type DownloadLink, downloadLinkSchema } from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller } from '@anaquel/platform';
import { Controller, Get, HttpCode, Param, Post, Res } from '@nestjs/common';
import {
  ApiExcludeEndpoint,
  ApiOkResponse,
  ApiOperation,
  ApiProduces,
  ApiResponse,
  ApiTags,
} from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Downloads } from './downloads';

@ApiTags('Deliveries')
@Controller('api/books/:id/files/:format')
export class DownloadsController {
  constructor(private readonly downloads: Downloads) {}

  @Get()
  @Access('signed')
  @ApiOperation({ summary: "Download a book's file" })
  @ApiProduces('application/octet-stream')
  @ApiOkResponse({ description: 'The file', schema: { type: 'string', format: 'binary' } })
  @ApiResponse({ status: 206, description: 'The part that `Range` asked for' })
  download(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('format') format: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.downloads.send(caller, id, format, reply);
  }

  /** Reading apps take a file's name and type from the end of its address. */
  @Get('*')
  @Access('signed')
  @ApiExcludeEndpoint()
  downloadNamed(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('format') format: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.downloads.send(caller, id, format, reply);
  }

  @Post('link')
  @HttpCode(200)
  @Access('reader')
  @ApiOperation({ summary: 'Get a link that downloads the file for a day, with no header' })
  @ApiOkResponse({ standardSchema: downloadLinkSchema })
  link(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('format') format: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<DownloadLink> {
    return this.downloads.link(caller, id, format, reply);
  }
}
