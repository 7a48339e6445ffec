import { type AlgorithmId, algorithms } from 'headsign';
import { isDiscouraged, getBaseId } from './catalog.ts';
import { Icon } from './ui/icon.tsx';
import { Link } from './ui/link.tsx';

/** Displays the caution of `id` beside each control that selects an algorithm. */
export function Caution({ id }: { id: AlgorithmId }) {
  const row = algorithms[getBaseId(id)];
  const isRowDiscouraged = isDiscouraged(row);
  return (
    <div class="live" aria-live="polite">
      {(row.caution || isRowDiscouraged) && (
        <p class="caution">
          <Icon name="warning" />
          <span>
            <strong>{isRowDiscouraged ? 'The docs advise against this set.' : 'Caution.'}</strong>{' '}
            {row.caution} <Link to="docs/choosing.html#cautions">More on cautions</Link>
          </span>
        </p>
      )}
    </div>
  );
}

/** Marks a list entry that has a `caution`. `Caution` displays the text of the selected entry. */
export const CautionMark = ({ caution }: { caution: string | undefined }) =>
  caution ? <span class="caution-mark" role="img" aria-label="Caution" title={caution} /> : null;
