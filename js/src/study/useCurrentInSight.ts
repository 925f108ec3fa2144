import { useLayoutEffect, useRef } from "preact/hooks";

/** A ref for a list that scrolls to its current row, whenever one of `changes` changes. */
export function useCurrentInSight(changes: unknown[]) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const row = list.current?.querySelector("[aria-current=true]");
    if (!list.current || !row) return;
    const [outer, inner] = [list.current.getBoundingClientRect(), row.getBoundingClientRect()];
    // `scrollIntoView` would move the notebook too.
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      list.current.scrollTop += inner.top - outer.top - outer.height / 3;
  }, changes);
  return list;
}
