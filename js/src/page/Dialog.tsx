// A question over the page. It has no form, which a learning platform's frame may not submit.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { textButton } from "../components/buttons";

interface Props {
  /** The words of the button that closes it. */
  leave: string;
  close(): void;
  children: ComponentChildren;
}

export function Dialog({ leave, close, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="wu-dialog" onClose={() => close()}>
      {children}
      {textButton(leave, () => close())}
    </dialog>
  );
}
