import {
  type GroupChanges,
  groupChangesSchema,
  type GroupDetails,
  groupIdSchema,
  groupSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
  pageSchema,
} from '@anaquel/contracts';
import { Access } from '@anaquel/platform';
import { Groups, Memberships } from '@anaquel/readers';
import { Body, Controller, Delete, Get, HttpCode, Param, Put, Query } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';

const GroupId = (): ParameterDecorator => Param('id', { schema: groupIdSchema });

@ApiTags('Admin: readers')
@Controller('api/admin/groups')
@Access('admin')
export class GroupsController {
  constructor(
    private readonly groups: Groups,
    private readonly memberships: Memberships,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the groups that the library knows, allowed or not' })
  @ApiOkResponse({ standardSchema: pageSchema(groupSchema) })
  list(@Query({ schema: pageQuerySchema }) query: PageQuery): Promise<Page<GroupDetails>> {
    return this.groups.list(query);
  }

  @Put(':id')
  @ApiOperation({ summary: 'Allow a group, or change its settings' })
  @ApiOkResponse({ standardSchema: groupSchema })
  async change(
    @GroupId() id: number,
    @Body({ schema: groupChangesSchema }) changes: GroupChanges,
  ): Promise<GroupDetails> {
    const written = this.groups.write(id, { allowed: this.groups.get(id)?.allowed ?? true, ...changes });
    await this.memberships.refreshGroup(id);
    return this.groups.get(id) ?? written;
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Close the library to a group and drop its settings' })
  @ApiNoContentResponse()
  remove(@GroupId() id: number): void {
    this.memberships.removeGroup(id);
  }
}
