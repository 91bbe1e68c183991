import type { QueueStatus } from '@anaquel/contracts';
import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionButton } from '../parts/action';
import { Card, Figures, Readings } from '../parts/card';
import { Mark } from '../parts/entry';
import { Notice } from '../parts/notice';
import { dotted, useWords } from '../parts/words';

const TONES = { paused: 'warn', stuck: 'bad', running: 'good' } as const;

export function QueueCard({ queue }: { queue: QueueStatus }): ReactNode {
  const { t, number, size, span } = useWords();
  const { paused, trouble } = queue;
  const unpaused = trouble ? 'stuck' : 'running';
  const state = paused ? 'paused' : unpaused;
  return (
    <Card title={t('queue.title')} aside={<Mark tone={TONES[state]}>{t(`queue.state.${state}`)}</Mark>}>
      {trouble && <Notice title={t(`owner:alert.deliveries.${trouble.reason}`)} text={trouble.detail} />}
      <Figures
        figures={[
          [t('queue.waiting'), number(queue.waiting)],
          [t('deliveries.status.sending'), number(queue.sending)],
          [t('queue.workers'), number(queue.workers.length)],
        ]}
      />
      <Readings
        readings={[
          ...queue.workers.map(({ name, concurrency }): [string, string] => [
            name,
            t('queue.concurrency', { count: concurrency }),
          ]),
          ...queue.uploads.map((upload): [string, string] => [
            `↑ ${upload.title}`,
            dotted(size(upload.size), span(upload.seconds, 'second')),
          ]),
        ]}
      />
      {paused && <p className="note">{t('queue.pausedHint')}</p>}
      <div className="actions">
        <ActionButton method="PATCH" path="/queue" body={{ paused: !paused }} icon={paused ? Play : Pause}>
          {t(paused ? 'queue.resume' : 'queue.pause')}
        </ActionButton>
      </div>
    </Card>
  );
}
