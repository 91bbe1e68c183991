import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode, Ref } from 'react';

interface NoticeProps {
  title: string;
  text?: string | null;
  /** For news that is no fault. */
  calm?: boolean;
  icon?: LucideIcon;
  ref?: Ref<HTMLDivElement>;
  children?: ReactNode;
}

export function Notice({
  title,
  text,
  calm,
  icon: Icon = CircleAlert,
  ref,
  children,
}: NoticeProps): ReactNode {
  return (
    <div ref={ref} className="notice" data-calm={calm} role={calm ? 'status' : 'alert'}>
      <Icon />
      <div>
        <p>
          <strong>{title}</strong>
          {text}
        </p>
        {children}
      </div>
    </div>
  );
}
