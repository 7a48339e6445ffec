import { signFile } from 'headsign/files';
import { useLayoutEffect, useState } from 'preact/hooks';
import { parseSignatureFile } from '../../../src/files/index.ts';
import { pool } from '../pool.ts';
import { DropZone } from '../ui/drop-zone.tsx';
import { getDisplayName, formatSize } from '../ui/format.ts';
import { LiveRegion } from '../ui/live-region.tsx';
import { readChunks, getDroppedFiles, requireSingleFile } from '../ui/file-reading.ts';
import { SegmentedControl } from '../ui/segmented-control.tsx';
import { createProgressHandler } from '../ui/stream-progress.ts';
import { TaskStatus, useTask } from '../ui/task.tsx';
import type { NamedKey } from './active-key.ts';
import { type SignatureActions, type SignResult, SignResultDetails } from './result.tsx';

const PROVING_LABEL = 'Generating the proof';

export function MessageCard({
  activeKey,
  ...actions
}: SignatureActions & { activeKey: NamedKey | undefined }) {
  const [isTyped, setTyped] = useState(true);
  const [text, setText] = useState('The last tram leaves at 23:41.');
  const [file, setFile] = useState<File>();
  const [comment, setComment] = useState('');
  const [signResult, setSignResult] = useState<SignResult>();
  const signTask = useTask();
  const readTask = useTask();

  // Discards the displayed signature when the key, the message or the comment changes.
  useLayoutEffect(() => {
    signTask.reset();
    setSignResult(undefined);
  }, [activeKey, isTyped, text, file, comment]);

  function signMessage() {
    const message = isTyped ? new File([text], 'message.txt') : file;
    setSignResult(undefined);
    readTask.reset();
    signTask.start(PROVING_LABEL, async (signal, reportProgress) => {
      if (!activeKey)
        throw new Error('No secret key is loaded. Generate a key or load a .key file');
      if (!message) throw new Error('No file is selected. Select the file to sign');
      const { secretKey } = activeKey;
      const onProgress = createProgressHandler(reportProgress, message.size, PROVING_LABEL);
      const options = { name: message.name, comment, pool, signal, onProgress };
      const content = await signFile(secretKey, readChunks(message), options);
      const signature = { ...parseSignatureFile(content), algorithm: secretKey.algorithm };
      if (!signal.aborted) setSignResult({ message, isTyped, content, signature, activeKey });
    });
  }

  function selectFile(files: File[]) {
    setFile(undefined);
    setTyped(false);
    readTask.start('Reading', async (signal) => {
      const selectedFile = await requireSingleFile(files);
      if (!signal.aborted) setFile(selectedFile);
    });
  }

  /** Accepts a file dropped anywhere on the card, unless the drop zone has handled the event. */
  function handleCardDrop(event: DragEvent) {
    const files = getDroppedFiles(event);
    if (event.defaultPrevented || files.length === 0) return;
    (event.currentTarget as HTMLElement).closest('section')!.focus({ preventScroll: true });
    selectFile(files);
  }

  return (
    <div class="card" onDrop={handleCardDrop}>
      <div class="card-head">
        <h3>What to sign</h3>
        <SegmentedControl
          legend="Source"
          options={[
            [true, 'Text'],
            [false, 'File'],
          ]}
          value={isTyped}
          onChange={(typed) => (readTask.reset(), setTyped(typed))}
        />
      </div>
      <div class="source">
        {isTyped ? (
          <textarea
            aria-label="Message"
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        ) : (
          <DropZone
            label="File to sign"
            icon="file"
            isFilled={file !== undefined}
            onFiles={selectFile}
          >
            {file
              ? `${getDisplayName(file)}, ${formatSize(file.size)}`
              : 'Drop one of any size here, or browse'}
          </DropZone>
        )}
      </div>
      <div class="toolbar">
        <input
          type="text"
          class="comment-field"
          aria-label="Comment"
          placeholder="A comment to sign with it (optional)"
          value={comment}
          onInput={(event) => setComment(event.currentTarget.value)}
        />
        <button class={activeKey ? 'primary' : ''} onClick={signMessage}>
          {isTyped ? 'Sign the message' : 'Sign the file'}
        </button>
      </div>
      <TaskStatus task={readTask} />
      <TaskStatus task={signTask} />
      <LiveRegion>
        {signResult && <SignResultDetails signResult={signResult} {...actions} />}
      </LiveRegion>
      <p class="hint">
        To check it in a terminal: <code>headsign verify --key NAME.pub FILE</code>. The signature
        covers the file’s name, so for a renamed copy add <code>--name</code> and the original name.
      </p>
    </div>
  );
}
