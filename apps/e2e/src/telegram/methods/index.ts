import { chatMethods } from './chat-methods';
import { editMethods } from './edit-methods';
import { fileMethods } from './file-methods';
import type { Method } from './method';
import { pollMethods } from './poll-methods';
import { profileMethods } from './profile-methods';
import { queryMethods } from './query-methods';
import { sendMethods } from './send-methods';
import { updateMethods } from './update-methods';

const methods = new Map(
  [
    chatMethods,
    editMethods,
    fileMethods,
    pollMethods,
    profileMethods,
    queryMethods,
    sendMethods,
    updateMethods,
  ]
    .flatMap((group) => Object.values(group))
    .map((method) => [method.name.toLowerCase(), method]),
);

export function findMethod(name: string): Method | undefined {
  return methods.get(name.toLowerCase());
}
