import type { Activity } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { Notice } from '../../../ui/notice';
import { type Pair, Pairs } from '../../../ui/pairs';
import { Card } from '../parts/card';
import { StateLabel } from '../parts/entry';
import { dotted, useWords } from '../parts/words';

const TONES = { off: 'plain', connecting: 'warn', connected: 'good', failing: 'bad' } as const;
const SHOWN_UPDATES = 5;

export function BotCard({ activity: { bot, updates } }: { activity: Activity }): ReactNode {
  const { t, number, span } = useWords();
  const problems = (['failed', 'deferred', 'throttled'] as const).filter((name) => updates[name] > 0);
  const slowest = [...updates.inFlight].sort((a, b) => b.seconds - a.seconds).slice(0, SHOWN_UPDATES);
  return (
    <Card
      title={t('bot.messages')}
      aside={<StateLabel tone={TONES[bot.state]}>{t(`bot.state.${bot.state}`)}</StateLabel>}
    >
      {bot.problem && <Notice title={t('bot.failing')} text={bot.problem} />}
      {bot.state === 'off' ? (
        <p className="note">{t('bot.offHint')}</p>
      ) : (
        <>
          <Pairs
            look="figures"
            pairs={[
              [t('bot.answering'), number(updates.running)],
              [t('queue.waiting'), number(updates.queued)],
              [t('bot.answered'), number(updates.handled)],
            ]}
          />
          <Pairs
            look="readings"
            pairs={[
              [t(`bot.mode.${bot.mode}`), bot.username ? `@${bot.username}` : ''],
              ...problems.map((name): Pair => [t(`bot.${name}`), number(updates[name])]),
              ...slowest.map(({ kind, chatId, seconds }): Pair => [
                dotted(kind, chatId?.toString()),
                span(seconds, 'second'),
              ]),
            ]}
          />
        </>
      )}
    </Card>
  );
}
