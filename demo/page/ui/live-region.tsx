import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { scrollToUpdate } from './focus.ts';

/** An ARIA live region that also scrolls into view when its text changes. */
export function LiveRegion({
  name = '',
  children,
}: {
  name?: string;
  children: ComponentChildren;
}) {
  const region = useRef<HTMLDivElement>(null);
  const previousText = useRef('');
  useLayoutEffect(() => {
    const text = region.current!.textContent;
    if (text && text !== previousText.current) scrollToUpdate(region.current!);
    previousText.current = text;
  });
  return (
    <div ref={region} role="status" class={`live ${name}`}>
      {children}
    </div>
  );
}
