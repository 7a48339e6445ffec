import { useState } from 'preact/hooks';
import { MAX_RSP_BYTES } from '../../../src/kat/rsp.ts';
import { withJobWorker } from '../jobs/client.ts';
import {
  BUILDS,
  isBuildSupported,
  hasWasm,
  NO_SIMD_MESSAGE,
  NO_WASM_MESSAGE,
} from '../browser-support.ts';
import { DropZone } from '../ui/drop-zone.tsx';
import { getDisplayName, formatSize } from '../ui/format.ts';
import { LiveRegion } from '../ui/live-region.tsx';
import { Notice, type NoticeProps } from '../ui/notice.tsx';
import { requireSingleFile, checkFileRead } from '../ui/file-reading.ts';
import { TaskStatus, useTask } from '../ui/task.tsx';

const SIMD_MESSAGE = 'This browser has WebAssembly SIMD, so the page signs with the SIMD module.';

export function RspCheck() {
  const [file, setFile] = useState<File>();
  const [notices, setNotices] = useState<NoticeProps[]>([]);
  const task = useTask();

  function checkFiles(files: File[]) {
    setFile(undefined);
    setNotices([]);
    task.start('Reading', async (signal, reportProgress) => {
      const file = await requireSingleFile(files);
      // The slice is one byte longer than `MAX_RSP_BYTES`, so that the parser rejects an oversized
      // file.
      const content = await checkFileRead(file, file.slice(0, MAX_RSP_BYTES + 1).arrayBuffer());
      signal.throwIfAborted();
      setFile(file);
      await withJobWorker(signal, async (runJob) => {
        for (const [build, name] of BUILDS.filter(([build]) => isBuildSupported(build))) {
          reportProgress(`${name} module: regenerating every record`);
          const { matches, text } = await runJob('checkRsp', { content, build });
          const title = `${name} module.`;
          const notice = { tone: matches ? 'good' : 'bad', title, children: `${text}.` } as const;
          setNotices((previous) => [...previous, notice]);
        }
      });
    });
  }

  return (
    <div class="card">
      <h3>Your own known answers</h3>
      <p class="hint">
        Select a file in NIST’s format from any implementation. The page detects its algorithm,
        regenerates every record, and reports the first field that differs.
      </p>
      <DropZone label="A .rsp file" isFilled={file !== undefined} onFiles={checkFiles}>
        {file ? `${getDisplayName(file)}, ${formatSize(file.size)}` : 'Drop it here, or browse'}
      </DropZone>
      <LiveRegion>
        {notices.map((notice) => (
          <Notice {...notice} />
        ))}
      </LiveRegion>
      <TaskStatus task={task} />
      <p class="hint">
        {isBuildSupported('simd') ? SIMD_MESSAGE : hasWasm ? NO_SIMD_MESSAGE : NO_WASM_MESSAGE}
      </p>
    </div>
  );
}
