import { useRef } from "preact/hooks";

/** An unseen `input` to put in the page, and the way to open it. One file may be chosen twice. */
export function useFileChooser(chosen: (file: File) => unknown) {
  const element = useRef<HTMLInputElement>(null);
  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }) {
    if (currentTarget.files?.[0]) chosen(currentTarget.files[0]);
    currentTarget.value = "";
  }
  return {
    input: <input ref={element} type="file" hidden onChange={onChange} />,
    open: () => element.current?.click(),
  };
}
