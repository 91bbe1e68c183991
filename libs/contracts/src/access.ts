import { z } from 'zod';
import { pageQuerySchema } from './common';
import { MAX_DAILY_QUOTA, MAX_INVITE_DAYS, MAX_INVITE_USES, MAX_QUERY_LENGTH } from './constants';
import { scopeSchema } from './scope';
import { WHOLE_CATALOG } from './whole-catalog';

export const roleSchema = z
  .enum(['admin', 'reader', 'guest', 'blocked'])
  .describe('A guest has no access of their own, and gets in only through a group or ACCESS=public');
export type Role = z.infer<typeof roleSchema>;

const dailyQuota = z.int().min(1).max(MAX_DAILY_QUOTA).nullable().describe('Books a day; null for no limit');
const mayAddBooks = z.boolean().describe('Whether they can add books, in the chat or the app');
const childScope = { libraries: null, allowedTags: ['Children'], barredTags: ['Horror'] };

export const readerIdSchema = z.coerce.number().int().positive().describe('A Telegram user id');
export const groupIdSchema = z.coerce.number().int().negative().describe("A Telegram group's chat id");

const limitsSchema = z.object({ scope: scopeSchema, dailyQuota });
export type Limits = z.infer<typeof limitsSchema>;

/** A row of `GET /api/admin/readers` and `GET /api/admin/requests`. */
export const readerSchema = z.object({
  id: z.int(),
  name: z.string().describe('Empty until they have used the bot, and after they ask to be forgotten'),
  username: z.string().nullable(),
  role: roleSchema,
  fixed: z.boolean().describe('Named in ADMIN_IDS, so the role cannot be changed here'),
  hasAccess: z.boolean(),
  scope: scopeSchema.nullable().describe("null is their group's scope, or else the whole catalogue"),
  dailyQuota: dailyQuota.describe("Books a day; null is their group's quota, or else no limit"),
  limits: limitsSchema.describe('What is in force for them'),
  groupLimits: limitsSchema
    .extend({ title: z.string() })
    .nullable()
    .describe(
      "Their group's, which apply where they have none, and become their own if they are made a reader",
    ),
  mayAddBooks,
  groupId: z.int().nullable().describe('The group that lets them in as a member'),
  request: z.enum(['pending', 'declined']).nullable(),
  createdAt: z.iso.datetime(),
});
export type ReaderDetails = z.infer<typeof readerSchema>;

export const readersQuerySchema = pageQuerySchema.extend({
  role: roleSchema.optional(),
  q: z.string().max(MAX_QUERY_LENGTH).optional().describe('Part of a name or username, or an id'),
});
export type ReadersQuery = z.infer<typeof readersQuerySchema>;

/** `PUT /api/admin/readers/:id`. What is left out stays as it is; someone new becomes a reader. */
export const readerChangesSchema = z
  .strictObject({ role: roleSchema, scope: scopeSchema.nullable(), dailyQuota, mayAddBooks })
  .partial()
  .meta({ examples: [{ role: 'reader', dailyQuota: 5, scope: childScope }] });
export type ReaderChanges = z.infer<typeof readerChangesSchema>;

/** `POST /api/admin/requests/:id/approve`. */
export const approvalSchema = z
  .strictObject({ scope: scopeSchema.nullable(), dailyQuota, mayAddBooks })
  .partial()
  .meta({ examples: [{ dailyQuota: 5, scope: childScope }] });
export type Approval = z.infer<typeof approvalSchema>;

const maxUses = z.int().min(1).max(MAX_INVITE_USES);
const days = z.int().min(1).max(MAX_INVITE_DAYS).describe('How long the link works, from now');

/** `POST /api/admin/invites`. */
export const inviteTermsSchema = z
  .strictObject({
    maxUses: maxUses.default(1),
    days: days.default(7),
    dailyQuota: dailyQuota.default(null),
    scope: scopeSchema.default(WHOLE_CATALOG),
  })
  .meta({ examples: [{ maxUses: 30, days: 14, dailyQuota: 5, scope: childScope }] });
export type InviteTerms = z.infer<typeof inviteTermsSchema>;

/** `PATCH /api/admin/invites/:id`. What is left out stays as it is. */
export const inviteChangesSchema = z
  .strictObject({ maxUses, days, dailyQuota, scope: scopeSchema })
  .partial()
  .meta({ examples: [{ dailyQuota: 5, scope: childScope }] });
export type InviteChanges = z.infer<typeof inviteChangesSchema>;

export const inviteSchema = z.object({
  id: z.string(),
  url: z.string().nullable().describe('null until the bot has reached Telegram'),
  uses: z.int(),
  maxUses: z.int(),
  expiresAt: z.iso.datetime(),
  dailyQuota,
  scope: scopeSchema,
});
export type InviteDetails = z.infer<typeof inviteSchema>;

const groupSettings = {
  allowed: z.boolean(),
  scope: scopeSchema.describe("What is shown in the group, within each asker's own scope"),
  language: z.string().max(35).nullable(),
  filesAllowed: z.boolean().describe('Whether books are sent to the group rather than privately'),
  membersAreReaders: z.boolean().describe('Whether membership lets people in; needs `botIsAdmin`'),
  dailyQuota,
};

export const groupSchema = z.object({
  id: z.int(),
  title: z.string(),
  ...groupSettings,
  botIsAdmin: z.boolean(),
});
export type GroupDetails = z.infer<typeof groupSchema>;

/** `PUT /api/admin/groups/:id`. What is left out stays as it is; a new group is allowed. */
export const groupChangesSchema = z
  .strictObject(groupSettings)
  .partial()
  .meta({ examples: [{ allowed: true, membersAreReaders: true, scope: childScope }] });
export type GroupChanges = z.infer<typeof groupChangesSchema>;
