// The keys must stay with the board, though the control that had them may vanish.

export const focusBoard = (within: Element | null) =>
  within?.closest<HTMLElement>(".wormup")?.focus({ preventScroll: true });

/** After a click the board takes the keys. A button that was reached by Tab keeps them. */
export const takeKeys = (root: HTMLElement | null) =>
  root?.querySelector("button:focus-visible") || focusBoard(root);

/** A press on a button gives the keys straight to the board. Two moves of the focus are slow. */
export function keepKeys(event: MouseEvent) {
  if (!(event.target as Element).closest("button")) return;
  event.preventDefault();
  focusBoard(event.target as Element);
}

/** When the focused control is removed, the keys would otherwise fall to the notebook. */
export function catchFocus({ target, currentTarget }: FocusEvent) {
  const [control, root] = [target as Element, currentTarget as HTMLElement];
  if (control === root) return;
  const observer = new MutationObserver(() => {
    if (control.isConnected && control.matches(":focus-within")) return;
    observer.disconnect();
    if (!control.isConnected && document.activeElement === document.body) focusBoard(root);
  });
  observer.observe(root, { childList: true, subtree: true });
}

/** For a one-line box: Enter and Escape leave it, and Escape first puts this text back. */
export const leavesOnEnter =
  (text: string) => (event: KeyboardEvent & { currentTarget: Element & { value: string } }) => {
    const { key, currentTarget, isComposing } = event;
    if (isComposing || (key !== "Enter" && key !== "Escape")) return;
    event.preventDefault();
    if (key === "Escape") currentTarget.value = text;
    focusBoard(currentTarget);
  };
