import { OwnerError } from '@anaquel/platform';

export function loginLink(): Promise<void> {
  throw new OwnerError('This command is not built yet.');
}
