// Manages the state of an asynchronous task: at most one active run, with progress, cancellation
// and errors.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { scrollToUpdate } from './focus.ts';
import { getErrorMessage } from './errors.ts';
import { LiveRegion } from './live-region.tsx';
import { Notice } from './notice.tsx';

/** Without `fraction`, the progress bar is indeterminate. */
export type ReportProgress = (label: string, fraction?: number) => void;

interface Progress {
  label: string;
  fraction?: number | undefined;
}

type State =
  | { phase: 'idle' | 'cancelled' }
  | ({ phase: 'running' } & Progress)
  | { phase: 'failed'; message: string };

export interface Task {
  readonly state: State;
  /** Aborts the previous run, if any. `operation` must not update state after `signal` aborts. */
  readonly start: (
    label: string,
    operation: (signal: AbortSignal, reportProgress: ReportProgress) => Promise<void>,
  ) => void;
  readonly cancel: () => void;
  /** Aborts the run without the "Cancelled" notice, for use when its inputs change. */
  readonly reset: () => void;
}

export function useTask(): Task {
  const [state, setState] = useState<State>({ phase: 'idle' });
  const controller = useRef<AbortController>(null);
  useLayoutEffect(() => () => controller.current?.abort(), []);
  const abortRun = (next: State) => {
    controller.current?.abort();
    setState(next);
  };
  return {
    state,
    start(label, operation) {
      abortRun({ phase: 'running', label });
      const { signal } = (controller.current = new AbortController());
      const updateState = (next: State) => {
        if (!signal.aborted) setState(next);
      };
      operation(signal, (label, fraction) =>
        updateState({ phase: 'running', label, fraction }),
      ).then(
        () => updateState({ phase: 'idle' }),
        (error: unknown) => updateState({ phase: 'failed', message: getErrorMessage(error) }),
      );
    },
    cancel: () => abortRun({ phase: 'cancelled' }),
    reset: () => abortRun({ phase: 'idle' }),
  };
}

function TaskProgress({ label, fraction, onCancel }: Progress & { onCancel: () => void }) {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scrollToUpdate(row.current!), []);
  return (
    <div ref={row} class="running">
      <label>
        <span>{label}</span>
        {fraction === undefined ? (
          <progress key="busy" />
        ) : (
          <progress key="measured" value={fraction} />
        )}
      </label>
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

export const TaskStatus = ({ task: { state, cancel } }: { task: Task }) => (
  <>
    {state.phase === 'running' && <TaskProgress {...state} onCancel={cancel} />}
    <LiveRegion>
      {state.phase === 'cancelled' && <Notice tone="info">Cancelled.</Notice>}
      {state.phase === 'failed' && <Notice tone="bad">{state.message}</Notice>}
    </LiveRegion>
  </>
);
