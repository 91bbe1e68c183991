import { isListRefusal, LIST_REFUSALS } from '@anaquel/contracts';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../../api/client';
import { refresh } from '../../api/query-client';
import { explain } from '../../ui/explain';

type Call = () => Promise<unknown>;
type ListChange = UseMutationResult<unknown, Error, Call> & { refusal: string | null };

/** Runs calls that change lists, in order, and brings what is shown of them up to date. */
export function useListChange(): ListChange {
  const { t } = useTranslation();
  const { t: words } = useTranslation('curated');
  const change = useMutation({
    scope: { id: 'curated lists' },
    mutationFn: (call: Call) => call(),
    onSuccess: () => refresh('GET /lists', 'GET /lists/:id', 'GET /lists/:id/books'),
  });
  const { error } = change;
  const refusal =
    error instanceof ApiError && isListRefusal(error.code)
      ? words(`refused.${error.code}`, { limit: LIST_REFUSALS[error.code] })
      : error && explain(error, t).text;
  return { ...change, refusal };
}
