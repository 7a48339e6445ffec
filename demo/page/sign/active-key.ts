// Stores the page's active secret key. Discarding an unsaved key requires confirmation.
import type { SecretKey } from 'headsign';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface NamedKey {
  readonly secretKey: SecretKey;
  readonly id: string;
  /** The base name of the key's `.key` and `.pub` files. */
  readonly name: string;
  /** Whether the key was loaded from a file or has been downloaded. */
  isSaved: boolean;
}

/** Replaces the key with `next`. Returns `false` if the user declines to discard an unsaved key. */
export type SetActiveKey = (next: NamedKey | undefined) => boolean;

export function useActiveKey(): [NamedKey | undefined, SetActiveKey] {
  const [activeKey, setKeyState] = useState<NamedKey>();
  // Key generation is asynchronous, so its callback reads the current key from a ref.
  const latestKey = useRef(activeKey);

  useLayoutEffect(() => {
    if (!activeKey) return;
    const confirmUnload = (event: Event) => activeKey.isSaved || event.preventDefault();
    addEventListener('beforeunload', confirmUnload);
    return () => {
      removeEventListener('beforeunload', confirmUnload);
      activeKey.secretKey.destroy();
    };
  }, [activeKey]);

  const setActiveKey: SetActiveKey = (next) => {
    const question = `You have not downloaded your secret key. ${next ? 'Replace' : 'Forget'} it permanently?`;
    if (latestKey.current?.isSaved === false && !confirm(question)) {
      next?.secretKey.destroy();
      return false;
    }
    setKeyState((latestKey.current = next));
    return true;
  };
  return [activeKey, setActiveKey];
}
