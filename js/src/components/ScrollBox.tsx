import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A box of text. While it is too long to fit, Tab stops at it, and the arrows scroll it. */
export function ScrollBox({ kind, children }: { kind: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setOverflows(element.scrollHeight > element.clientHeight + 1),
    );
    for (const part of [element, ...element.children]) observer.observe(part);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class={`wu-scrolls ${kind}`} tabIndex={overflows ? 0 : undefined}>
      <div>{children}</div>
    </div>
  );
}
