import { OwnerError } from '@anaquel/platform';

export function scan(): Promise<void> {
  throw new OwnerError('This command is not built yet.');
}
