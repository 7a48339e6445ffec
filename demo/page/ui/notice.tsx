import type { ComponentChildren } from 'preact';
import { Icon } from './icon.tsx';

export interface NoticeProps {
  tone: 'good' | 'bad' | 'info';
  title?: string;
  children?: ComponentChildren;
}

export const Notice = ({ tone, title, children }: NoticeProps) => (
  <div class={`notice ${tone}`}>
    <Icon name={tone} />
    <div>
      {title && <strong>{title} </strong>}
      {children}
    </div>
  </div>
);
