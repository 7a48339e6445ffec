import { type Dispatch, type StateUpdater, useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  canInspect,
  type InspectedSignature,
  createInspectedSignature,
} from '../inspect/inspected-signature.ts';
import { LiveRegion } from '../ui/live-region.tsx';
import { Notice } from '../ui/notice.tsx';
import { createProgressHandler } from '../ui/stream-progress.ts';
import { TaskStatus, useTask } from '../ui/task.tsx';
import { type BitFlip, createRandomBitFlip } from './bit-flip.ts';
import { InputZones } from './input-zones.tsx';
import { type VerifyResult, verifySignature } from './verify-inputs.ts';
import {
  addInputFiles,
  type VerifyState,
  readInputFile,
  type InputRole,
  getActiveInputs,
} from './input-files.ts';
import { VerifyResultNotice } from './result.tsx';

const VERIFYING_LABEL = 'Verifying the proof';
const FLIP_NEEDS_VALID_SIGNATURE =
  'No bit was flipped: the bit-flip test requires a valid signature.';

interface Props {
  state: VerifyState;
  onStateChange: Dispatch<StateUpdater<VerifyState>>;
  onInspect: (inspected: InspectedSignature) => void;
}

export function VerifySection({ state, onStateChange, onInspect }: Props) {
  const [lastRun, setLastRun] = useState<{ state: VerifyState; result: VerifyResult }>();
  const task = useTask();
  const dropQueue = useRef(Promise.resolve());
  /** The input files of the last verification with no bit flip, if it succeeded. */
  const validInputFiles = useRef<VerifyState['inputFiles']>(null);
  const { flip, expectedName, errors = [], hints = [] } = state;
  const inputs = getActiveInputs(state);
  const { message, signature, key } = inputs;
  const verifyInputs = message &&
    signature &&
    key && {
      message,
      signature: signature.value,
      key: key.value,
      expectedName: expectedName ?? message.name,
    };
  const result = lastRun?.state === state ? lastRun.result : undefined;

  // Verification is skipped while an input has an error, because the result would describe earlier
  // files.
  useLayoutEffect(() => {
    if (!verifyInputs || errors.length > 0) return task.reset();
    task.start(VERIFYING_LABEL, async (signal, reportProgress) => {
      const onProgress = createProgressHandler(
        reportProgress,
        verifyInputs.message.size,
        VERIFYING_LABEL,
      );
      const result = await verifySignature(verifyInputs, { signal, onProgress }, flip);
      if (signal.aborted) return;
      if (!flip) validInputFiles.current = result.status === 'valid' ? state.inputFiles : null;
      setLastRun({ state, result });
    });
  }, [state]);

  const updateState = (changes: Partial<VerifyState>) =>
    onStateChange((current) => ({ ...current, errors: [], hints: [], ...changes }));

  // `dropQueue` processes drops in order, regardless of each drop's read time.
  function addFiles(files: File[], role?: InputRole) {
    dropQueue.current = dropQueue.current.then(async () => {
      const batch = await Promise.all(files.map((file) => readInputFile(file, role)));
      onStateChange((current) => addInputFiles(current, batch));
    });
  }

  function toggleFlip(target: BitFlip['target'], data: File) {
    if (flip?.target === target) return updateState({ flip: undefined });
    if (validInputFiles.current !== state.inputFiles)
      return updateState({ hints: [FLIP_NEEDS_VALID_SIGNATURE] });
    if (data.size === 0)
      return updateState({ errors: [`The ${target} is empty: it has no bit to flip.`] });
    task.start('Flipping a bit', async (signal) => {
      const next = await createRandomBitFlip(target, data);
      if (!signal.aborted) updateState({ flip: next });
    });
  }

  const renderFlipButton = (target: BitFlip['target'], data: File | Uint8Array | undefined) => (
    <button
      aria-pressed={flip?.target === target}
      disabled={!verifyInputs}
      onClick={() =>
        data && toggleFlip(target, data instanceof File ? data : new File([data.slice()], target))
      }
    >
      Flip a bit of the {target}
    </button>
  );

  return (
    <div class="card">
      <InputZones inputs={inputs} onFiles={addFiles} />
      <div class="toolbar flips">
        <button disabled={!verifyInputs} onClick={() => updateState({ flip: undefined })}>
          Verify again
        </button>
        {renderFlipButton('message', message)}
        {renderFlipButton('signature', signature?.value.signature)}
        <span class="spacer" />
        {verifyInputs &&
          result?.status === 'valid' &&
          canInspect(verifyInputs.signature.algorithm) && (
            <button
              onClick={() => onInspect(createInspectedSignature(verifyInputs.signature, message))}
            >
              Look inside
            </button>
          )}
        <button onClick={() => onStateChange({ inputFiles: [] })}>Clear</button>
      </div>
      {!verifyInputs && (
        <p class="hint">For sample inputs, sign a message above, then press “Verify it”.</p>
      )}
      <TaskStatus task={task} />
      <LiveRegion name="verify-result">
        {errors.map((error) => (
          <Notice tone="bad">{error}</Notice>
        ))}
        {verifyInputs && result && (
          <VerifyResultNotice
            verifyInputs={verifyInputs}
            result={result}
            onAcceptName={(name) => updateState({ expectedName: name })}
          />
        )}
        {hints.map((hint) => (
          <Notice tone="info">{hint}</Notice>
        ))}
      </LiveRegion>
    </div>
  );
}
