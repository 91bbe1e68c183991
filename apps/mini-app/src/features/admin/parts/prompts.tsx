import { createContext, type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button';
import { Sheet } from '../../../ui/sheet';
import { Failure } from './failure';
import { useWords } from './words';

export interface Question {
  title: string;
  /** What will happen. */
  text: string;
  yes: string;
}

type Prompt = { question: Question; onYes: () => void } | { error: Error };

export const ShowPrompt = createContext<(prompt: Prompt) => void>(() => undefined);

/** Questions and refusals open here, above any sheet, and outlive the row that they came from. */
export function Prompts({ children }: { children: ReactNode }): ReactNode {
  const { t } = useWords();
  const [prompt, setPrompt] = useState<Prompt>();
  const close = (): void => setPrompt(undefined);
  return (
    <ShowPrompt value={setPrompt}>
      {children}
      {prompt && 'error' in prompt && (
        <Sheet title={t('notDone')} onClose={close}>
          <Failure error={prompt.error} />
        </Sheet>
      )}
      {prompt && 'question' in prompt && (
        <Sheet title={prompt.question.title} onClose={close}>
          <p>{prompt.question.text}</p>
          <div className="answers">
            <Button onClick={close}>{t('app:common.back')}</Button>
            <Button
              data-danger
              onClick={() => {
                close();
                prompt.onYes();
              }}
            >
              {prompt.question.yes}
            </Button>
          </div>
        </Sheet>
      )}
    </ShowPrompt>
  );
}
