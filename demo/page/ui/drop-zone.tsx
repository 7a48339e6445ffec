import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';
import { getDroppedFiles } from './file-reading.ts';

interface Props {
  /** The start of the file input's accessible name. */
  label: string;
  children: ComponentChildren;
  icon?: IconName;
  isFilled?: boolean;
  multiple?: boolean;
  /** A drop event may contain several files even if `multiple` is not set. */
  onFiles: (files: File[]) => void;
}

/** A file input that supports drag and drop, the mouse and the keyboard. */
export function DropZone({ label, children, icon = 'upload', isFilled, multiple, onFiles }: Props) {
  const [isDragOver, setDragOver] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const acceptFiles = (files: File[]) => {
    if (files.length === 0) return;
    // A drop does not move the focus, and `scrollToUpdate` acts only in the focused section.
    input.current!.focus({ preventScroll: true });
    onFiles(files);
  };
  return (
    <label
      class="drop"
      data-over={isDragOver}
      data-filled={isFilled}
      onDragOver={(event) => {
        event.preventDefault();
        setDragOver(true);
      }}
      onDragLeave={() => setDragOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setDragOver(false);
        acceptFiles(getDroppedFiles(event));
      }}
    >
      <Icon name={icon} />
      <span>
        <strong>{label}</strong> <small>{children}</small>
      </span>
      <input
        ref={input}
        type="file"
        class="visually-hidden"
        multiple={multiple}
        onChange={({ currentTarget: input }) => {
          acceptFiles([...(input.files ?? [])]);
          // Selecting the same file again fires no change event unless the value is reset.
          input.value = '';
        }}
      />
    </label>
  );
}
