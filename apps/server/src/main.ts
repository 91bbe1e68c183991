import { OwnerError } from '@anaquel/platform';
import { Command } from 'commander';

declare const VERSION: string;

const program = new Command('anaquel')
  .description('A self-hosted eBook library served through Telegram')
  .version(VERSION);

// Each command is loaded when it runs, so that --help answers at once.
program
  .command('serve', { isDefault: true })
  .description('serve the libraries (the default command)')
  .argument('[LIBRARY...]', 'Calibre libraries or folders of books; LIBRARY_PATH by default')
  .action(async (libraries: string[]) => (await import('./commands/serve')).serve(libraries));

program
  .command('scan')
  .description('look for new, changed and removed books')
  .action(async () => (await import('./commands/scan')).scan());

program
  .command('worker')
  .description('send and upload books from the Redis queue')
  .action(async () => (await import('./commands/worker')).worker());

program
  .command('login-link')
  .description('print a one-time link that signs the owner in to the web app')
  .action(async () => (await import('./commands/login-link')).loginLink());

program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof OwnerError ? error.message : error);
  process.exit(1);
});
