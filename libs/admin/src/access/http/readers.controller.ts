import {
  type Approval,
  approvalSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
  pageSchema,
  type ReaderChanges,
  readerChangesSchema,
  type ReaderDetails,
  readerIdSchema,
  readerSchema,
  type ReadersQuery,
  readersQuerySchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, mapPage, Problem } from '@anaquel/platform';
import { AccessPolicy, AccessRequests, Memberships, type Reader, Readers, Sessions } from '@anaquel/readers';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Put, Query } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Admissions } from '../admissions';

const REFUSALS = {
  'fixed-admin': 'This admin is named in ADMIN_IDS. Remove them there first.',
  'own-role': 'Admins cannot change their own role. Ask another admin.',
};

const ReaderId = (): ParameterDecorator => Param('id', { schema: readerIdSchema });

@ApiTags('Admin: readers')
@Controller('api/admin')
@Access('admin')
export class ReadersController {
  constructor(
    private readonly readers: Readers,
    private readonly requests: AccessRequests,
    private readonly policy: AccessPolicy,
    private readonly memberships: Memberships,
    private readonly sessions: Sessions,
    private readonly admissions: Admissions,
  ) {}

  @Get('readers')
  @ApiOperation({ summary: 'List the people whom the library knows' })
  @ApiOkResponse({ standardSchema: pageSchema(readerSchema) })
  async list(@Query({ schema: readersQuerySchema }) query: ReadersQuery): Promise<Page<ReaderDetails>> {
    return mapPage(await this.readers.list(query), (reader) => this.present(reader));
  }

  @Get('readers/:id')
  @ApiOperation({ summary: 'Show one reader' })
  @ApiOkResponse({ standardSchema: readerSchema })
  show(@ReaderId() id: number): ReaderDetails {
    const reader = this.readers.get(id);
    if (!reader) throw new Problem(404, 'reader-not-found', 'The library knows nobody with this id.');
    return this.present(reader);
  }

  @Put('readers/:id')
  @ApiOperation({ summary: "Add a reader, or change someone's role, scope or quota" })
  @ApiOkResponse({ standardSchema: readerSchema })
  async change(
    @ReaderId() id: number,
    @Body({ schema: readerChangesSchema }) changes: ReaderChanges,
    @CurrentCaller() caller: Caller,
  ): Promise<ReaderDetails> {
    const changed = await this.admissions.change(id, changes, caller.readerId);
    if (typeof changed === 'string') throw new Problem(409, changed, REFUSALS[changed]);
    return this.present(changed);
  }

  @Delete('readers/:id/sessions')
  @HttpCode(204)
  @ApiOperation({ summary: 'Sign a reader out of every browser and device' })
  @ApiNoContentResponse()
  signOut(@ReaderId() id: number): void {
    this.sessions.revokeEverything(id);
  }

  @Get('requests')
  @ApiOperation({ summary: 'List the requests for access that await an answer' })
  @ApiOkResponse({ standardSchema: pageSchema(readerSchema) })
  async waiting(@Query({ schema: pageQuerySchema }) query: PageQuery): Promise<Page<ReaderDetails>> {
    return mapPage(await this.requests.waiting(query), (reader) => this.present(reader));
  }

  @Post('requests/:id/approve')
  @HttpCode(200)
  @ApiOperation({ summary: 'Let in someone who asked, with limits if any are given, and tell them' })
  @ApiOkResponse({ standardSchema: readerSchema })
  approve(
    @ReaderId() id: number,
    @Body({ schema: approvalSchema.prefault({}) }) limits: Approval,
  ): ReaderDetails {
    return this.answer(id, true, limits);
  }

  @Post('requests/:id/decline')
  @HttpCode(200)
  @ApiOperation({ summary: 'Turn down someone who asked, and tell them' })
  @ApiOkResponse({ standardSchema: readerSchema })
  decline(@ReaderId() id: number): ReaderDetails {
    return this.answer(id, false);
  }

  private answer(id: number, approved: boolean, limits?: Approval): ReaderDetails {
    const reader = this.admissions.answer(id, approved, limits);
    if (!reader) throw new Problem(404, 'request-not-found', 'No request from this person awaits an answer.');
    return this.present(reader);
  }

  private present(reader: Reader): ReaderDetails {
    const { id, name, username, scope, dailyQuota, mayAddBooks, request, createdAt } = reader;
    const role = this.readers.roleOf(id);
    const group = this.readers.limitingGroup(reader);
    return {
      id,
      name,
      username,
      role,
      fixed: this.readers.isFixedAdmin(id),
      hasAccess: this.policy.callerFor(id) !== null,
      scope,
      dailyQuota,
      limits: this.readers.limitsOf(id),
      groupLimits: group ? { title: group.title, scope: group.scope, dailyQuota: group.dailyQuota } : null,
      mayAddBooks,
      groupId: this.memberships.groupOf(id)?.id ?? null,
      request,
      createdAt: new Date(createdAt).toISOString(),
    };
  }
}
