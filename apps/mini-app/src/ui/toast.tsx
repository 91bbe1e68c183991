import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { explain } from './explain';

const SHOWN_MS = 4500;

let show: ((message: { news: string | Error }) => void) | undefined;

/** Shows a short message, or the explanation of an error, and reads it to a screen reader. */
export function toast(news: string | Error): void {
  show?.({ news });
}

export function Toaster(): ReactNode {
  const { t } = useTranslation();
  const [message, setMessage] = useState<{ news: string | Error }>();
  useEffect(() => {
    show = setMessage;
    const timer = message && setTimeout(() => setMessage(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [message]);

  const news = message?.news;
  return (
    <div className="toaster" role="status">
      {news && <p>{typeof news === 'string' ? news : explain(news, t).text}</p>}
    </div>
  );
}
