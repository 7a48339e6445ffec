import { useId } from 'preact/hooks';

interface Props<T> {
  legend: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** A radio group styled as a segmented control. */
export function SegmentedControl<T>({ legend, options, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-labelledby={name}>
      <span id={name}>{legend}</span>
      <div>
        {options.map(([option, label]) => (
          <label>
            <input
              type="radio"
              class="overlay-input"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {label}
          </label>
        ))}
      </div>
    </div>
  );
}
