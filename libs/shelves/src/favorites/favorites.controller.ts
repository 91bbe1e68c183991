import { BookPresenter } from '@anaquel/catalog';
import {
  type BookPage,
  bookPageSchema,
  type Favorite,
  favoriteSchema,
  type PageQuery,
  pageQuerySchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Controller, Delete, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Favorites, MAX_FAVORITES } from './favorites';

@ApiTags('Shelves')
@Access('reader')
@Controller('api/favorites')
export class FavoritesController {
  constructor(
    private readonly favorites: Favorites,
    private readonly presenter: BookPresenter,
  ) {}

  @Get()
  @ApiOperation({ summary: "The caller's favourites, latest first" })
  @ApiOkResponse({ standardSchema: bookPageSchema })
  list(@CurrentCaller() caller: Caller, @Query({ schema: pageQuerySchema }) query: PageQuery): BookPage {
    return this.presenter.page(this.favorites.page(caller, query), caller);
  }

  @Get(':bookId')
  @ApiOperation({ summary: 'Whether a book is a favourite' })
  @ApiOkResponse({ standardSchema: favoriteSchema })
  find(@CurrentCaller() caller: Caller, @Param('bookId') bookId: string): Favorite {
    return { favorite: this.favorites.has(caller.readerId, bookId) };
  }

  @Put(':bookId')
  @ApiOperation({ summary: 'Add a favourite' })
  @ApiOkResponse({ standardSchema: favoriteSchema })
  add(@CurrentCaller() caller: Caller, @Param('bookId') bookId: string): Favorite {
    const outcome = this.favorites.set(caller, bookId, true);
    if (outcome === 'book-not-found') throw new Problem(404, outcome, 'There is no such book.');
    if (outcome === 'shelf-full')
      throw new Problem(409, outcome, `A reader can keep ${MAX_FAVORITES} favourites.`);
    return { favorite: true };
  }

  @Delete(':bookId')
  @ApiOperation({ summary: 'Remove a favourite' })
  @ApiOkResponse({ standardSchema: favoriteSchema })
  remove(@CurrentCaller() caller: Caller, @Param('bookId') bookId: string): Favorite {
    this.favorites.set(caller, bookId, false);
    return { favorite: false };
  }
}
