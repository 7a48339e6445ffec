import { type AlgorithmId, algorithms } from 'headsign';
import { SHORT_LIST } from '../../../src/short-list.ts';
import { CautionMark } from '../caution.tsx';
import { formatNumber } from '../ui/format.ts';

interface Props {
  selectedId: AlgorithmId;
  onSelect: (id: AlgorithmId) => void;
}

export const ShortList = ({ selectedId, onSelect }: Props) => (
  <div class="short-list" role="radiogroup" aria-label="The short list">
    {SHORT_LIST.map(({ id, audience }) => (
      <label>
        <input
          type="radio"
          class="overlay-input"
          name="short-list"
          checked={id === selectedId}
          onChange={() => onSelect(id)}
        />
        <strong>{audience}</strong> <code>{id}</code>{' '}
        <small>
          {formatNumber(algorithms[id].maxSignatureBytes)} B signature, category{' '}
          {algorithms[id].category}
          <CautionMark caution={algorithms[id].caution} />
        </small>
        {id === selectedId && <small class="inline-caution">{algorithms[id].caution}</small>}
      </label>
    ))}
  </div>
);
