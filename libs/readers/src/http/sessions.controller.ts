import {
  type LoginLink,
  loginLinkSchema,
  type Session,
  sessionSchema,
  type SignIn,
  signInSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Body, Controller, Delete, HttpCode, Post, Req } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Sessions } from '../sign-in/sessions';
import { authorization } from './credential';

@ApiTags('Sign-in')
@Controller('api')
export class SessionsController {
  constructor(private readonly sessions: Sessions) {}

  @Post('sessions')
  @Access('open')
  @ApiOperation({ summary: "Exchange a one-time link's code for a bearer token" })
  @ApiCreatedResponse({ standardSchema: sessionSchema })
  signIn(@Body({ schema: signInSchema }) { code }: SignIn): Session {
    const token = this.sessions.signIn(code);
    if (token) return { token };
    throw new Problem(401, 'login-link-expired', 'This sign-in link is used up or too old. Get a new one.');
  }

  @Delete('sessions/current')
  @Access('reader')
  @HttpCode(204)
  @ApiOperation({ summary: 'Sign this browser out' })
  @ApiNoContentResponse()
  signOut(@Req() request: FastifyRequest): void {
    this.sessions.signOut(authorization(request, 'bearer') ?? '');
  }

  @Delete('sessions')
  @Access('reader')
  @HttpCode(204)
  @ApiOperation({ summary: "Sign all of the caller's browsers out" })
  @ApiNoContentResponse()
  signOutEverywhere(@CurrentCaller() caller: Caller): void {
    this.sessions.signOutEverywhere(caller.readerId);
  }

  @Post('admin/login-links')
  @Access('admin')
  @ApiOperation({ summary: 'Make a one-time link that signs a browser in as the caller' })
  @ApiCreatedResponse({ standardSchema: loginLinkSchema })
  loginLink(@CurrentCaller() caller: Caller): LoginLink {
    return { url: this.sessions.loginLink(caller.readerId) };
  }
}
