import { existsSync } from 'node:fs';
import { crash, OwnerError } from '@anaquel/platform';
import { Command } from 'commander';
import { explainFailure } from './explain-failure';
import { typedLibraries, typedPath } from './typed-paths';

declare const VERSION: string;

const program = new Command('anaquel')
  .description('A self-hosted eBook library served through Telegram')
  .version(VERSION)
  .helpCommand(true)
  .showHelpAfterError('Run "anaquel --help" to see the commands.')
  .addHelpText('after', '\nSettings come from the environment or from .env: see docs/configuration.md.');

/** With `serve` as the default command, a mistyped one would pass for a library. */
function refuseMistypedCommand([word = '']: string[], [library = '']: string[]): void {
  if (program.args[0] !== word || !/^[\w-]+$/.test(word) || existsSync(library)) return;
  const commands = program.commands.map((command) => command.name()).join(', ');
  throw new OwnerError(
    `"${word}" is neither a command (${commands}) nor a folder: ${library} does not exist.`,
  );
}

// Each command is loaded when it runs, so that --help answers at once.
program
  .command('serve', { isDefault: true })
  .description('serve the libraries (the default command)')
  .argument('[LIBRARY...]', 'Calibre libraries or folders of books; LIBRARY_PATH by default')
  .action(async (words: string[]) => {
    const libraries = typedLibraries(words);
    refuseMistypedCommand(words, libraries);
    await (await import('./commands/serve')).serve(libraries);
  });

program
  .command('scan')
  .description('look for new, changed and removed books')
  .action(async () => (await import('./commands/scan')).scan());

program
  .command('worker')
  .description('send and upload books from the Redis queue')
  .action(async () => (await import('./commands/worker')).worker());

program
  .command('doctor')
  .description('check the settings, folders, databases, Telegram and Redis, and say how to fix them')
  .action(async () => (await import('./commands/doctor')).doctor());

program
  .command('login-link')
  .description('print a one-time link that signs the owner in to the web app')
  .action(async () => (await import('./commands/login-link')).loginLink());

program
  .command('backup')
  .description('save readers, shelves, sent files and secrets; the server can keep running')
  .argument('<FILE>', 'the archive to write, such as anaquel.tar.gz', typedPath)
  .action(async (file: string) => (await import('./commands/backup')).backup(file));

program
  .command('restore')
  .description('put a backup or a snapshot back; stop the server first')
  .argument('<FILE>', 'an archive made by "backup", or a file from the snapshots folder', typedPath)
  .action(async (file: string) => (await import('./commands/restore')).restore(file));

process.on('uncaughtException', crash);
program.parseAsync().catch((error: unknown) => {
  const explanation = explainFailure(error);
  if (!explanation) crash(error);
  console.error(explanation);
  process.exit(1);
});
