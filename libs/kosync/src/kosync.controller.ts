import { Access, type Caller, CurrentCaller } from '@anaquel/platform';
import { Accepts, DeviceKeys } from '@anaquel/readers';
import { Body, Controller, Get, Header, Param, Post, Put } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { ProgressSync } from './progress-sync';
import { documentSchema, type Progress, type Push, pushSchema, type SignUp, signUpSchema } from './protocol';
import { SyncCredential, wrongPassword } from './sync-credential';

@ApiTags('KOReader sync')
@Access('reader')
@Accepts(SyncCredential)
@Controller('kosync')
export class KosyncController {
  constructor(
    private readonly sync: ProgressSync,
    private readonly keys: DeviceKeys,
  ) {}

  @Post('users/create')
  @Access('open')
  @ApiOperation({ summary: "KOReader's Register: it makes no account, and accepts a password that works" })
  @ApiCreatedResponse({ description: 'The password works' })
  register(@Body({ schema: signUpSchema }) { username, password }: SignUp): { username: string } {
    if (!this.keys.identifySyncKey(password)) throw wrongPassword(402);
    return { username };
  }

  @Get('users/auth')
  @Header('cache-control', 'no-store')
  @ApiOperation({ summary: "KOReader's Login: `x-auth-key` is the MD5 of the OPDS password" })
  @ApiOkResponse({ description: 'The password works' })
  signIn(): { authorized: 'OK' } {
    return { authorized: 'OK' };
  }

  @Put('syncs/progress')
  @ApiOperation({ summary: "Save a device's place in a document" })
  @ApiOkResponse({ description: '`document` and `timestamp`' })
  async push(
    @CurrentCaller() caller: Caller,
    @Body({ schema: pushSchema }) push: Push,
  ): Promise<Pick<Progress, 'document' | 'timestamp'>> {
    const { document, timestamp } = await this.sync.push(caller, push);
    return { document, timestamp };
  }

  @Get('syncs/progress/:document')
  @Header('cache-control', 'no-store')
  @ApiOperation({ summary: 'The latest place in a document, from any device' })
  @ApiOkResponse({ description: 'What was saved, with its `timestamp`; empty if there is no place' })
  async pull(
    @CurrentCaller() caller: Caller,
    @Param('document', { schema: documentSchema }) document: string,
  ): Promise<Partial<Progress>> {
    return (await this.sync.pull(caller, document)) ?? {};
  }
}
