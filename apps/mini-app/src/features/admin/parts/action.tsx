import { useMutation } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { refreshEverything } from '../../../api/query-client';
import { host } from '../../../host/current-host';
import { Button } from '../../../ui/button';
import { toast } from '../../../ui/toast';
import { type Question, ShowPrompt } from './prompts';

export interface Action {
  call: () => Promise<unknown>;
  /** Asked first. */
  question?: Question;
  /** Said afterwards, where the page would not show it. */
  news?: string;
  onDone?: () => void;
}

export function useAction(): { run: (action: Action) => void; busy: boolean } {
  const showPrompt = use(ShowPrompt);
  const { mutate, isPending } = useMutation({
    mutationFn: ({ call }: Action) => call(),
    onSuccess(_, { news, onDone }) {
      host.haptic('success');
      if (news) toast(news);
      onDone?.();
    },
    onError(error) {
      host.haptic('error');
      showPrompt({ error });
    },
    // An admin's action can change any answer, and a refusal often means that the page was out of date.
    onSettled: refreshEverything,
  });
  function run(action: Action): void {
    if (isPending) return;
    if (action.question) showPrompt({ question: action.question, onYes: () => mutate(action) });
    else mutate(action);
  }
  return { run, busy: isPending };
}

interface ActionButtonProps extends Action {
  icon?: LucideIcon;
  danger?: boolean;
  children: string;
}

export function ActionButton({ icon, danger, children, ...action }: ActionButtonProps): ReactNode {
  const { run, busy } = useAction();
  return (
    <Button icon={icon} busy={busy} data-danger={danger} onClick={() => run(action)}>
      {children}
    </Button>
  );
}
