import { Component, type ReactNode } from 'react';
import { ErrorState } from '../ui/error-state';

interface Props {
  /** A change of page clears the error. */
  path: string;
  children: ReactNode;
}

/** Keeps a page that fails to render from blanking the whole app. */
export class ErrorBoundary extends Component<Props, { error: unknown }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override componentDidUpdate({ path }: Props): void {
    if (path !== this.props.path && this.state.error) this.setState({ error: null });
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <ErrorState error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
