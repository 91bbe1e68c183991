import type { QueueStatus } from '@anaquel/contracts';
import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { Notice } from '../../../ui/notice';
import { type Pair, Pairs } from '../../../ui/pairs';
import { ActionButton } from '../parts/action';
import { Card } from '../parts/card';
import { StateLabel } from '../parts/entry';
import { dotted, useWords } from '../parts/words';

const TONES = { paused: 'warn', stuck: 'bad', running: 'good' } as const;

export function QueueCard({ queue }: { queue: QueueStatus }): ReactNode {
  const { t, number, size, span } = useWords();
  const { paused, trouble } = queue;
  const unpaused = trouble ? 'stuck' : 'running';
  const state = paused ? 'paused' : unpaused;
  return (
    <Card
      title={t('queue.title')}
      aside={<StateLabel tone={TONES[state]}>{t(`queue.state.${state}`)}</StateLabel>}
    >
      {trouble && <Notice title={t(`owner:alert.deliveries.${trouble.reason}`)} text={trouble.detail} />}
      <Pairs
        look="figures"
        pairs={[
          [t('queue.waiting'), number(queue.waiting)],
          [t('deliveries.status.sending'), number(queue.sending)],
          [t('queue.workers'), number(queue.workers.length)],
        ]}
      />
      <Pairs
        look="readings"
        pairs={[
          ...queue.workers.map(({ name, concurrency }): Pair => [
            name,
            t('queue.concurrency', { count: concurrency }),
          ]),
          ...queue.uploads.map((upload): Pair => [
            `↑ ${upload.title}`,
            dotted(size(upload.size), span(upload.seconds, 'second')),
          ]),
        ]}
      />
      {paused && <p className="note">{t('queue.pausedHint')}</p>}
      <div className="actions">
        <ActionButton
          call={() => api('PATCH /admin/queue', { body: { paused: !paused } })}
          icon={paused ? Play : Pause}
        >
          {t(paused ? 'queue.resume' : 'queue.pause')}
        </ActionButton>
      </div>
    </Card>
  );
}
