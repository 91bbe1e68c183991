import { OwnerError } from '@anaquel/platform';

export function worker(): Promise<void> {
  throw new OwnerError('This command is not built yet.');
}
