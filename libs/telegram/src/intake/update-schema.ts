import { z } from 'zod';

/** Only what intake reads: Telegram adds fields and kinds of update without notice. */
export const updateSchema = z
  .looseObject({
    update_id: z.int(),
    message: z.looseObject({ chat: z.looseObject({ id: z.int() }), text: z.string().optional() }).optional(),
    callback_query: z.looseObject({ data: z.string().optional() }).optional(),
  })
  .meta({ examples: [{ update_id: 1, message: { chat: { id: 42, type: 'private' }, text: 'quijote' } }] });
