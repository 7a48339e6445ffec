import type { AlgorithmId } from 'headsign';
import { useActiveKey } from './active-key.ts';
import { KeyCard } from './key-card.tsx';
import { MessageCard } from './message-card.tsx';
import type { SignatureActions } from './result.tsx';

interface Props extends SignatureActions {
  selectedId: AlgorithmId;
  onSelect: (id: AlgorithmId) => void;
}

export function SignSection({ selectedId, onSelect, ...actions }: Props) {
  const [activeKey, setActiveKey] = useActiveKey();
  return (
    <div class="columns">
      <KeyCard
        selectedId={selectedId}
        activeKey={activeKey}
        onSelect={onSelect}
        setActiveKey={setActiveKey}
      />
      <MessageCard activeKey={activeKey} {...actions} />
    </div>
  );
}
