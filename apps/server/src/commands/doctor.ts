import { DataFolder, loadSettings, messageOf } from '@anaquel/platform';
import { failure, type Finding, ok } from '../doctor/finding';
import {
  checkBackupFolder,
  checkDatabases,
  checkDataFolder,
  checkLibraries,
  checkTimeZone,
} from '../doctor/local-checks';
import { checkPublicUrl, checkRedis } from '../doctor/network-checks';
import { SERVER_FINDINGS, serverState } from '../doctor/server-check';
import { checkTelegram } from '../doctor/telegram-checks';
import { checkPermissions } from '../open-data-folder';

type Findings = Iterable<Finding> | AsyncIterable<Finding>;

const TOPIC_WIDTH = 12;

function print(topic: string, finding: Finding): void {
  const lead = `${finding.level.padEnd(5)} ${topic.padEnd(TOPIC_WIDTH)} `;
  const lines = [
    ...finding.text.split('\n'),
    ...('fix' in finding && finding.fix ? [`Fix: ${finding.fix}`] : []),
  ];
  console.log(lead + lines.join(`\n${' '.repeat(lead.length)}`));
}

/** For what the other checks cannot do without. */
function essential<Value>(topic: string, make: () => Value, fix?: string): Value {
  try {
    return make();
  } catch (error) {
    print(topic, failure(messageOf(error), fix));
    process.exit(1);
  }
}

/** Disturbs no running server, and fails if any check does. */
export async function doctor(): Promise<void> {
  let hasFailed = false;
  const report = async (topic: string, findings: Findings): Promise<void> => {
    try {
      for await (const finding of findings) {
        print(topic, finding);
        hasFailed ||= finding.level === 'FAIL';
      }
    } catch (error) {
      await report(topic, [failure(messageOf(error))]);
    }
  };

  const settings = essential('Settings', loadSettings, 'Correct it in .env or the environment.');
  await report('Settings', [checkTimeZone() ?? ok('All are valid')]);
  const folder = essential('Data folder', () => new DataFolder(settings));
  essential('Data folder', () => checkPermissions(folder));
  const server = await serverState(folder);
  await report('Server', [SERVER_FINDINGS[server]]);
  await report('Data folder', checkDataFolder(folder));
  await report('Databases', checkDatabases(folder));
  await report('Backups', checkBackupFolder(settings));
  await report('Libraries', checkLibraries(folder, settings));
  await report('Telegram', checkTelegram(folder, settings));
  await report('Public URL', checkPublicUrl(folder, settings, server === 'running'));
  await report('Redis', checkRedis(settings));
  process.exit(hasFailed ? 1 : 0);
}
