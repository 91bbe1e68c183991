import { tempFolder } from '@anaquel/fixtures';
import { parseSettings, PlatformModule, ProblemFilter, StateDatabase } from '@anaquel/platform';
import { type ModuleMetadata, StandardSchemaValidationPipe } from '@nestjs/common';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { Test } from '@nestjs/testing';
import { onTestFinished } from 'vitest';
import {
  AccessPolicy,
  AccessRequests,
  GroupDirectory,
  Groups,
  Invites,
  Memberships,
  OwnerClaim,
  ReaderEvents,
  Readers,
  ReadersModule,
  readersSchema,
  Sessions,
  Tokens,
} from '../src';

export const BOT_TOKEN = '1:example';
export const ADMIN_TOKEN = 'the-owners-token';
export const ANA = { id: 42, first_name: 'Ana', language_code: 'es' };
export const BEN = { id: 43, first_name: 'Ben' };
export const KIDS = { libraries: null, allowedTags: ['Children'], barredTags: [] };
export const CLUB = -100;

type IsMember = (groupId: number, userId: number) => Promise<boolean | null>;

/** The readers module on a real state.db. It never listens and has no Telegram client. */
export async function openLibrary(env: Record<string, string | undefined> = {}, extra: ModuleMetadata = {}) {
  const folder = tempFolder();
  const settings = parseSettings({
    DATA_DIR: folder.path,
    TELEGRAM_BOT_TOKEN: BOT_TOKEN,
    TELEGRAM_API_ROOT: 'http://127.0.0.1:1',
    ADMIN_TOKEN,
    ...env,
  });
  let isMember: IsMember = async () => null;
  const directory: GroupDirectory = {
    statusOf: (groupId, userId) =>
      isMember(groupId, userId).then((is) => (is === null ? 'unknown' : is ? 'member' : 'absent')),
    titleOf: async () => null,
  };
  const port = {
    module: class Port {},
    global: true,
    providers: [{ provide: GroupDirectory, useValue: directory }],
    exports: [GroupDirectory],
  };
  const module = await Test.createTestingModule({
    ...extra,
    imports: [PlatformModule.forRoot(settings, [readersSchema]), ReadersModule, port],
  }).compile();
  const app = module.createNestApplication<NestFastifyApplication>(new FastifyAdapter());
  await app.useGlobalPipes(new StandardSchemaValidationPipe()).useGlobalFilters(new ProblemFilter()).init();
  await app.getHttpAdapter().getInstance().ready();
  onTestFinished(async () => {
    await app.close();
    folder.remove();
  });
  return {
    app,
    dataDir: settings.DATA_DIR,
    state: app.get(StateDatabase),
    policy: app.get(AccessPolicy),
    readers: app.get(Readers),
    requests: app.get(AccessRequests),
    invites: app.get(Invites),
    groups: app.get(Groups),
    memberships: app.get(Memberships),
    /** Sets what Telegram says of who is in a group; null is no answer. */
    telegramSays: (answer: IsMember) => void (isMember = answer),
    ownerClaim: app.get(OwnerClaim),
    sessions: app.get(Sessions),
    tokens: app.get(Tokens),
    events: app.get(ReaderEvents),
  };
}

export type Library = Awaited<ReturnType<typeof openLibrary>>;
