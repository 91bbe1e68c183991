import { useMutation } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { api } from '../../../api/client';
import { refreshEverything } from '../../../api/query-client';
import { host } from '../../../host/current-host';
import { Button } from '../../../ui/button';
import { toast } from '../../../ui/toast';
import { type Question, ShowPrompt } from './prompts';

export interface Action {
  method: 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `/api/admin`. */
  path: string;
  body?: object;
  /** Asked first. */
  question?: Question;
  /** Said afterwards, where the page would not show it. */
  news?: string;
  onDone?: (answer: unknown) => void;
}

export function useAction(): { run: (action: Action) => void; busy: boolean } {
  const showPrompt = use(ShowPrompt);
  const { mutate, isPending } = useMutation({
    mutationFn: ({ method, path, body }: Action) => api(`/admin${path}`, { method, body }),
    onSuccess(answer, { news, onDone }) {
      host.haptic('success');
      if (news) toast(news);
      onDone?.(answer);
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
