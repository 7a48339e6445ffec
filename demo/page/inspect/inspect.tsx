import { type AlgorithmId, algorithms } from 'headsign';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { getFamilyName, getBaseId } from '../catalog.ts';
import { pool } from '../pool.ts';
import { formatNumber } from '../ui/format.ts';
import { LiveRegion } from '../ui/live-region.tsx';
import { TaskStatus, useTask } from '../ui/task.tsx';
import { ByteMap } from './byte-map.tsx';
import { type Layout, readLayout } from './layout.ts';
import { Openings } from './openings.tsx';
import { SeedTree } from './seed-tree.tsx';
import { canInspect, type InspectedSignature } from './inspected-signature.ts';

const DEFAULT_SAMPLE_ID = 'mirith-hypercube-Ia-fast';

async function createSample(
  algorithm: AlgorithmId,
  signal: AbortSignal,
): Promise<InspectedSignature> {
  const { secretKey } = await pool.generateKeyPair(algorithm, { signal });
  try {
    const signature = await pool.sign(secretKey, new TextEncoder().encode('A sample'), { signal });
    return { algorithm, signature, origin: 'A sample signed in this page' };
  } finally {
    secretKey.destroy();
  }
}

function SignatureStructure({ layout }: { layout: Layout }) {
  const [selectedIndex, setSelectedIndex] = useState(0);
  const { repetitions, depth } = layout;
  const index = Math.min(selectedIndex, repetitions.length - 1);
  const repetition = repetitions[index]!;
  return (
    <div class="columns">
      <div class="card map-card">
        <h3>Its {formatNumber(layout.length)} bytes</h3>
        <ByteMap layout={layout} repetition={index} onSelect={setSelectedIndex} />
      </div>
      <div class="card">
        <div class="card-head">
          <h3>One seed tree</h3>
          <label class="slider">
            Repetition {index + 1} of {repetitions.length}
            <input
              type="range"
              min={1}
              max={repetitions.length}
              value={index + 1}
              onInput={(event) => setSelectedIndex(event.currentTarget.valueAsNumber - 1)}
            />
          </label>
        </div>
        <SeedTree repetition={repetition} depth={depth} />
        <ul class="tree-legend">
          <li class="opened">In the signature</li>
          <li class="derived">Recomputed by the verifier</li>
          <li class="withheld">Withheld</li>
          <li class="hidden">
            Hidden: party {repetition.hiddenLeaf} of 0–{2 ** depth - 1}
          </li>
        </ul>
        <Openings repetition={repetition} />
      </div>
    </div>
  );
}

interface Props {
  selectedId: AlgorithmId;
  inspected: InspectedSignature | undefined;
  onInspected: (inspected: InspectedSignature) => void;
}

export function InspectSection({ selectedId, inspected, onInspected }: Props) {
  const task = useTask();
  const signSample = (id: AlgorithmId) =>
    task.start('Signing a sample', async (signal) => {
      const sample = await createSample(id, signal);
      if (!signal.aborted) onInspected(sample);
    });
  // Cancels the pending sample signature, which would otherwise replace the user's signature.
  useLayoutEffect(task.reset, [inspected]);
  useEffect(() => signSample(DEFAULT_SAMPLE_ID), []);
  const nextSampleId = canInspect(selectedId) ? getBaseId(selectedId) : DEFAULT_SAMPLE_ID;
  const layout = useMemo(
    () => inspected && readLayout(inspected.algorithm, inspected.signature),
    [inspected],
  );
  return (
    <>
      <ol class="steps">
        <li>
          <h3>Split the secret</h3>
          The signer imagines a group of parties and deals each a random share of the secret key.
          Together they check that it fits the public key: a multi-party computation (MPC), run in
          the signer’s head.
        </li>
        <li>
          <h3>Commit, then hide one</h3>
          The signer commits to every party. A hash of the message and the whole run then picks one
          party to stay hidden. The rest are opened, and without the last share they give nothing
          away.
        </li>
        <li>
          <h3>Replay and repeat</h3>
          The verifier replays the opened parties. A forger must cheat in some party and hope that
          it is the hidden one, so the game is repeated until that much luck is out of reach.
        </li>
      </ol>
      <div class="toolbar inspected">
        <LiveRegion>
          {inspected && (
            <p>
              <bdi>{inspected.origin}</bdi> with <code>{inspected.algorithm}</code>
            </p>
          )}
        </LiveRegion>
        <button onClick={() => signSample(nextSampleId)}>Sign a sample with {nextSampleId}</button>
      </div>
      {!canInspect(selectedId) && (
        <p class="hint">
          You have selected {getFamilyName(algorithms[selectedId].family)}, but this section can
          inspect only MiRitH signatures.
        </p>
      )}
      <TaskStatus task={task} />
      {layout && <SignatureStructure layout={layout} />}
    </>
  );
}
