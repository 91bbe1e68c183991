import { BookPresenter } from '@anaquel/catalog';
import {
  type CuratedList,
  curatedListPageSchema,
  curatedListSchema,
  type CuratedListsQuery,
  curatedListsQuerySchema,
  type ListChanges,
  listChangesSchema,
  type ListedBook,
  type ListedBookChanges,
  listedBookChangesSchema,
  listedBookPageSchema,
  type NewList,
  newListSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, mapPage } from '@anaquel/platform';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Put, Query } from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import { CuratedLists } from './curated-lists';
import { ListViewers } from './list-viewers';
import { ListedBooks } from './listed-books';

@ApiTags('Lists')
@Access('reader')
@Controller('api/lists')
export class CuratedListsController {
  constructor(
    private readonly viewers: ListViewers,
    private readonly lists: CuratedLists,
    private readonly books: ListedBooks,
    private readonly presenter: BookPresenter,
  ) {}

  @Get()
  @ApiOperation({ summary: "The caller's lists, their groups', and those shared with the library" })
  @ApiOkResponse({ standardSchema: curatedListPageSchema })
  async page(
    @CurrentCaller() caller: Caller,
    @Query({ schema: curatedListsQuerySchema }) query: CuratedListsQuery,
  ): Promise<Page<CuratedList>> {
    return this.lists.page(await this.viewers.of(caller), query);
  }

  @Post()
  @ApiOperation({ summary: 'Start a list' })
  @ApiCreatedResponse({ standardSchema: curatedListSchema })
  async create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: newListSchema }) list: NewList,
  ): Promise<CuratedList> {
    return this.lists.create(await this.viewers.of(caller), list);
  }

  @Get(':id')
  @ApiOperation({ summary: 'One list' })
  @ApiOkResponse({ standardSchema: curatedListSchema })
  async get(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<CuratedList> {
    return this.lists.get(await this.viewers.of(caller), id);
  }

  @Patch(':id')
  @ApiOperation({ summary: 'Rename a list, or change who sees it' })
  @ApiOkResponse({ standardSchema: curatedListSchema })
  async change(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: listChangesSchema }) changes: ListChanges,
  ): Promise<CuratedList> {
    return this.lists.change(await this.viewers.of(caller), id, changes);
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Delete a list' })
  @ApiNoContentResponse({ description: 'Deleted' })
  async delete(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    this.lists.delete(await this.viewers.of(caller), id);
  }

  @Delete(':id/sharing')
  @Access('admin')
  @HttpCode(204)
  @ApiOperation({ summary: "Make another reader's shared list private" })
  @ApiNoContentResponse({ description: 'No longer shared' })
  async unshare(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    this.lists.unshare(await this.viewers.of(caller), id);
  }

  @Get(':id/books')
  @ApiOperation({ summary: "A list's books and notes, in its order" })
  @ApiOkResponse({ standardSchema: listedBookPageSchema })
  async listed(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Promise<Page<ListedBook>> {
    return mapPage(
      this.books.page(await this.viewers.of(caller), id, query),
      ({ book, addedAt, ...rest }) => ({
        book: this.presenter.item(book, caller),
        addedAt: addedAt.toISOString(),
        ...rest,
      }),
    );
  }

  @Put(':id/books/:book')
  @HttpCode(204)
  @ApiOperation({ summary: 'Add a book to a list, or change its note or position' })
  @ApiNoContentResponse({ description: 'Saved' })
  async put(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('book') book: string,
    @Body({ schema: listedBookChangesSchema.default({}) }) changes: ListedBookChanges,
  ): Promise<void> {
    this.books.put(await this.viewers.of(caller), id, book, changes);
  }

  @Delete(':id/books/:book')
  @HttpCode(204)
  @ApiOperation({ summary: 'Take a book out of a list' })
  @ApiNoContentResponse({ description: 'Removed' })
  async remove(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('book') book: string,
  ): Promise<void> {
    this.books.remove(await this.viewers.of(caller), id, book);
  }
}
