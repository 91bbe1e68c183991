import type { Book } from '@anaquel/catalog';
import { booksQuerySchema } from '@anaquel/contracts';
import { Downloads, urlFileNameOf } from '@anaquel/delivery';
import { offersOf } from '@anaquel/files';
import { Access, type Caller, CurrentCaller, readPage, UrlSigner } from '@anaquel/platform';
import { Accepts } from '@anaquel/readers';
import {
  applyDecorators,
  Controller,
  Get,
  Header,
  Headers,
  Param,
  Query,
  Res,
  UseFilters,
} from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { BookLists, LISTS } from '../book-lists';
import { booksPage, type InkList } from './books-page';
import { DeviceCookie } from './device-cookie';
import { inkOffers } from './ink-offers';
import { HTML } from './ink-pages';
import { InkFilter } from './ink.filter';

/** E-ink scrolls badly, so pages are short. */
const BOOKS_PER_PAGE = 8;
const LINK_SECONDS = 3600;

const inkQuerySchema = booksQuerySchema.pick({ q: true }).extend({
  list: z.enum(LISTS).optional(),
  id: z
    .string()
    .max(512)
    .optional()
    .describe('Of the author, series, tag, book or shelf that the list is about'),
  page: z.string().optional(),
});
type InkQuery = z.infer<typeof inkQuerySchema>;

function PageRoute(path: string, summary: string): MethodDecorator {
  return applyDecorators(
    Get(path),
    Header('content-type', HTML),
    Header('cache-control', 'private, no-cache'),
    ApiOperation({ summary }),
    ApiOkResponse({
      description: 'A page without scripts',
      content: { [HTML]: { schema: { type: 'string' } } },
    }),
  );
}

@ApiTags('E-ink page')
@Access('reader')
@Accepts(DeviceCookie)
@UseFilters(InkFilter)
@Controller('ink')
export class InkController {
  constructor(
    private readonly lists: BookLists,
    private readonly downloads: Downloads,
    private readonly signer: UrlSigner,
  ) {}

  @PageRoute('', 'The newest books, search results or another list; the pairing form for an unknown device')
  async books(
    @CurrentCaller() caller: Caller,
    @Query({ schema: inkQuerySchema }) { page, ...parameters }: InkQuery,
    @Headers('user-agent') browser = '',
  ): Promise<string> {
    const { q, id, list = q?.trim() ? 'search' : 'new' } = parameters;
    const found = await readPage(page, BOOKS_PER_PAGE, (window) =>
      this.lists.read(caller, list, { q, id, ...window }),
    );
    const device = { preferredFormat: caller.preferredFormat, isKobo: browser.includes('Kobo') };
    const filesOf: InkList['filesOf'] = (book) => {
      const offers = inkOffers(book, device);
      const originals =
        list === 'editions'
          ? offersOf(book).filter(
              ({ format, converted }) => !converted && !offers.some((offer) => offer.format === format),
            )
          : [];
      return [...offers, ...originals].map((offer) => ({
        ...offer,
        url: this.fileUrl(caller, book, offer.format),
      }));
    };
    return booksPage(caller.locale, { ...found, parameters, filesOf });
  }

  @PageRoute('favorites', "The reader's favourites")
  favorites(@CurrentCaller() caller: Caller, @Headers('user-agent') browser?: string): Promise<string> {
    return this.books(caller, { list: 'favorites' }, browser);
  }

  @Get('books/:id/:format/:name')
  @Access('signed')
  @ApiOperation({ summary: "A book's file" })
  @ApiParam({ name: 'name', description: 'Any file name' })
  @ApiOkResponse({ description: 'The file' })
  download(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('format') format: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.downloads.send(caller, id, format, reply);
  }

  /** Signed and ending in a file name, for devices that download without the cookie or name files after the URL. */
  private fileUrl(caller: Caller, book: Book, format: string): string {
    const name = encodeURIComponent(urlFileNameOf(book, format));
    return this.signer.sign(
      `/ink/books/${book.id}/${encodeURIComponent(format)}/${name}`,
      caller,
      LINK_SECONDS,
    );
  }
}
