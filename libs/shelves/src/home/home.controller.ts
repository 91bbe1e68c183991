import { BookPresenter } from '@anaquel/catalog';
import { type Home, homeSchema } from '@anaquel/contracts';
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
    return {
      shelves: this.shelves.for(caller).map(({ kind, books, because, progress }) => ({
        kind,
        progress,
        items: books.map((book) => this.presenter.item(book, caller)),
        ...(because && { because: { id: because.id, title: because.title } }),
      })),
    };
  }
}
