import { Component, type ReactNode } from 'react';
import { linkTo } from '../route.ts';
import { Empty } from './basics.tsx';

interface Props {
  /** Another address gets another try. */
  readonly address: string;
  readonly children: ReactNode;
}

/** Keeps a view that cannot be drawn from taking the whole page with it. React offers this only to a class. */
export class Boundary extends Component<Props, { failedAt?: string }> {
  override state: { failedAt?: string } = {};

  static getDerivedStateFromError(): { failedAt: string } {
    return { failedAt: location.hash };
  }

  override render(): ReactNode {
    if (this.state.failedAt !== this.props.address) return this.props.children;
    return (
      <Empty title="This view could not be drawn">
        If the console was upgraded, reload the page. Otherwise <a href={linkTo('')}>go to the overview</a>.
      </Empty>
    );
  }
}
