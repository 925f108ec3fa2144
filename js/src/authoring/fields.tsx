// The boxes of a task's form. Each sends its words as they are typed, and keeps the focus.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** Milliseconds without a key, after which the words so far are sent. */
const LULL = 600;

interface TextProps {
  label: string;
  value: string;
  save(text: string): unknown;
  placeholder?: string;
  /** With none, it is one line. */
  rows?: number;
  /** Whether the label is for screen readers alone. */
  unlabelled?: boolean;
}

export function TextBox({ label, value, save, placeholder, rows, unlabelled }: TextProps) {
  const box = useRef<HTMLTextAreaElement & HTMLInputElement>(null);
  const typing = useRef({ text: null as string | null, timer: 0, save }).current;
  typing.save = save;

  function flush() {
    clearTimeout(typing.timer);
    if (typing.text !== null) typing.save(typing.text);
    typing.text = null;
  }

  // Python's copy lags behind the keys, so it is shown only while the hands are elsewhere.
  useLayoutEffect(() => {
    if (box.current && !box.current.matches(":focus")) box.current.value = value;
  }, [value]);
  useEffect(() => flush, []);

  const shared = {
    ref: box,
    class: "wu-field",
    placeholder,
    maxLength: 20_000,
    onBlur: flush,
    onInput() {
      typing.text = box.current?.value ?? "";
      clearTimeout(typing.timer);
      typing.timer = window.setTimeout(flush, LULL);
    },
  };
  return (
    <div class="wu-box">
      {!unlabelled && <span aria-hidden="true">{label}</span>}
      {rows ? (
        <textarea rows={rows} aria-label={label} {...shared} />
      ) : (
        <input type="text" aria-label={label} {...shared} />
      )}
    </div>
  );
}

interface PickerProps<Value> {
  label: string;
  value: Value;
  options: [Value, string][];
  pick(value: Value): unknown;
}

export function Picker<Value>({ label, value, options, pick }: PickerProps<Value>) {
  return (
    <div class="wu-box">
      <span aria-hidden="true">{label}</span>
      <select
        class="wu-field"
        aria-label={label}
        value={options.findIndex(([each]) => each === value)}
        onChange={({ currentTarget }) => {
          const option = options[+currentTarget.value];
          if (option) pick(option[0]);
        }}
      >
        {options.map(([, text], k) => (
          <option value={k}>{text}</option>
        ))}
      </select>
    </div>
  );
}

export const Row = ({ children }: { children: ComponentChildren }) => (
  <div class="wu-row">{children}</div>
);
