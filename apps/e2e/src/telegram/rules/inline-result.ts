import { badRequest } from '../api-error';
import type { FileStore } from '../state/file-store';
import type { InlineResult, ShownMessage } from '../types';
import { keyboardOf } from './keyboard';
import { captionText, messageText } from './text';

/** The message that choosing an inline result would send. */
export function inlineContent(result: InlineResult, files: FileStore): Omit<ShownMessage, 'id'> {
  const { type, id, title, input_message_content: content, document_file_id: fileId } = result;
  const missing = (field: string): Error =>
    badRequest(`can't parse inline query result: Can't find field "${field}"`);
  if (typeof id !== 'string' || !id || Buffer.byteLength(id) > 64) throw badRequest('RESULT_ID_INVALID');
  if (type !== 'article' && type !== 'document') throw badRequest('RESULT_TYPE_INVALID');
  if (!title) throw missing('title');
  if (type === 'article' && !content) throw missing('input_message_content');
  if (type === 'document' && !fileId) {
    if (!result.document_url) throw missing('document_file_id');
    if (!/^application\/(pdf|zip)$/.test(result.mime_type ?? ''))
      throw badRequest('unallowed document MIME type');
  }
  if (result.thumbnail_url && !/^https?:\/\//.test(result.thumbnail_url))
    throw badRequest('WEBDOCUMENT_URL_INVALID');

  const document = fileId ? files.get(fileId, 'document') : undefined;
  const body = content
    ? messageText(content.message_text, content.parse_mode)
    : { ...captionText(result.caption, result.parse_mode), document };
  return { ...body, ...keyboardOf(result.reply_markup, false), edits: 0 };
}
