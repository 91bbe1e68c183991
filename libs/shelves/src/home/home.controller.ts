import { BookPresenter } from '@anaquel/catalog';
import { type Home, homeSchema, SHELF_KINDS } from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller } from '@anaquel/platform';
import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { HomeShelves } from './home-shelves';

@ApiTags('Shelves')
@Access('reader')
@Controller('api/home')
export class HomeController {
  constructor(
    private readonly shelves: HomeShelves,
    private readonly presenter: BookPresenter,
  ) {}

  @Get()
  @ApiOperation({ summary: "The home page's shelves, without the empty ones" })
  @ApiOkResponse({ standardSchema: homeSchema })
  home(@CurrentCaller() caller: Caller): Home {
    const books = this.shelves.for(caller);
    return {
      shelves: SHELF_KINDS.filter((kind) => books[kind].length > 0).map((kind) => ({
        kind,
        items: books[kind].map((book) => this.presenter.item(book, caller)),
      })),
    };
  }
}
