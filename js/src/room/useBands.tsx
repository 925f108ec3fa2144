// Splits a grid's tasks into bands that fit its width, so that it never scrolls sideways.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { bareButton } from "../components/buttons";
import { useSay } from "../words";

export function useBands(count: number, isShown: boolean) {
  const say = useSay();
  const scroller = useRef<HTMLDivElement>(null);
  const [fit, setFit] = useState(count);
  const [chosen, choose] = useState(0);
  useLayoutEffect(() => {
    const [box, table] = [scroller.current, scroller.current?.querySelector("table")];
    if (!box || !table) return;
    const observer = new ResizeObserver(() => {
      const [names, first] = table.rows[0]?.cells ?? [];
      if (!names || !first || !box.clientWidth) return;
      const { paddingLeft, paddingRight } = getComputedStyle(box);
      const room = box.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      const gap = parseFloat(getComputedStyle(table).borderSpacing);
      const each = first.getBoundingClientRect().width + gap;
      setFit(Math.max(1, Math.floor((room - names.offsetWidth - 2 * gap - 1) / each)));
    });
    for (const each of [box, table]) observer.observe(each);
    return () => observer.disconnect();
  }, [isShown]);

  const bands = Math.max(1, Math.ceil(count / fit));
  const size = Math.ceil(count / bands);
  const from = Math.min(Math.floor(chosen / size), bands - 1) * size;
  const starts = Array.from({ length: bands }, (_, k) => k * size);
  const chooser = bands > 1 && (
    <div class="wu-tabs wu-bands">
      {starts.map((start) => {
        const range = { first: start + 1, last: Math.min(start + size, count) };
        return bareButton(`${range.first}–${range.last}`, () => choose(start), {
          "aria-pressed": start === from,
          title: say("Tasks {first} to {last}", range),
        });
      })}
    </div>
  );
  return { scroller, from, to: from + size, chooser };
}
