import type { Activity, IngestStatus } from '@anaquel/contracts';
import { Counter, Gauge, Registry } from 'prom-client';
import type { SearchTimes } from './search-times';

/** One value, or the name of a label and a value for each of its few values. */
type Samples = number | boolean | [label: string, values: Record<string, number | boolean>];

/** Prometheus' text for one moment. Labels are fixed words or library ids, never a reader, a book or a query. */
export function renderMetrics(
  { books, scanning, libraries }: IngestStatus,
  { bot, updates, queue, searches, covers, memoryBytes, startedAt, data, backup }: Activity,
  searchTotals: SearchTimes['totals'],
): Promise<string> {
  const registry = new Registry();
  const add = (name: string, help: string, samples: Samples): void => {
    const labelNames = Array.isArray(samples) ? [samples[0]] : [];
    const options = { name, help, labelNames, registers: [registry] };
    const metric = name.endsWith('_total') ? new Counter(options) : new Gauge(options);
    if (!Array.isArray(samples)) return metric.inc(Number(samples));
    for (const [label, value] of Object.entries(samples[1])) metric.labels(label).inc(Number(value));
  };
  const perLibrary = (value: (library: IngestStatus['libraries'][number]) => number | boolean): Samples => [
    'library',
    Object.fromEntries(libraries.map((library) => [library.id, value(library)])),
  ];
  const { sent, failed, downloads, mailed, cacheHits, bytesUploaded, bytesSaved } = queue.totals;
  const { handled, deferred, throttled } = updates;
  const { found, missed, seconds } = searchTotals;
  const hour = searches.at(-1);
  const { user, system } = process.cpuUsage();

  add('anaquel_books', 'Books in the catalogue', books);
  add(
    'anaquel_library_books',
    'Books in each library',
    perLibrary((library) => library.books),
  );
  add(
    'anaquel_library_online',
    'Whether a library can be read',
    perLibrary((library) => library.state === 'online'),
  );
  add('anaquel_scanning', 'Whether a scan is due or running', scanning);
  add('anaquel_searches_total', 'Searches', ['result', { found, missed }]);
  add('anaquel_search_seconds_total', 'Time that searches spent in the catalogue', seconds);
  add('anaquel_search_latency_seconds', 'Search time in the last clock hour that had searches', [
    'percentile',
    hour ? { 50: hour.p50 / 1000, 99: hour.p99 / 1000 } : {},
  ]);
  add('anaquel_bot_connected', 'Whether the bot is connected to Telegram', bot.state === 'connected');
  add('anaquel_updates', 'Telegram updates in the pool', [
    'state',
    { running: updates.running, queued: updates.queued },
  ]);
  add('anaquel_updates_total', 'Telegram updates', ['outcome', { handled, deferred, throttled }]);
  add('anaquel_update_failures_total', 'Handlers that threw or timed out', updates.failed);
  add('anaquel_queue_deliveries', 'Open deliveries', [
    'state',
    { waiting: queue.waiting, sending: queue.sending },
  ]);
  add('anaquel_queue_paused', 'Whether an admin has paused the queue', queue.paused);
  add('anaquel_uploads', 'Running uploads', queue.uploads.length);
  add('anaquel_workers', 'Processes that upload', queue.workers.length);
  add('anaquel_deliveries_total', 'Ended deliveries', [
    'outcome',
    { sent, failed, downloaded: downloads, mailed },
  ]);
  add('anaquel_file_id_hits_total', 'Books sent without an upload', cacheHits);
  add('anaquel_uploaded_bytes_total', 'Bytes uploaded to Telegram', bytesUploaded);
  add('anaquel_saved_bytes_total', 'Bytes that cached sends spared', bytesSaved);
  add('anaquel_covers_total', 'Thumbnails asked for', [
    'outcome',
    { made: covers.made, cached: covers.cacheHits, failed: covers.failed },
  ]);
  add('anaquel_disk_full', "Whether the data folder's disk is full", data.isDiskFull);
  add('anaquel_state_damaged', 'Whether state.db failed its last check', data.isStateDamaged);
  add(
    'anaquel_last_backup_time_seconds',
    'When the last daily backup was made',
    backup.lastAt ? Date.parse(backup.lastAt) / 1000 : 0,
  );
  add('process_resident_memory_bytes', 'Resident memory', memoryBytes);
  add('process_cpu_seconds_total', 'Processor time', (user + system) / 1e6);
  add('process_start_time_seconds', 'When the process started', Date.parse(startedAt) / 1000);
  return registry.metrics();
}
