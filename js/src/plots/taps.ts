// Tapping a point of a user's plot, where its source has a column called "index".
import type { BokehView } from "./bokeh";

/** Pixels from a tap that are also tried, since a dot is small and a finger is not. */
const AROUND = [0, 5, 10].flatMap((r) =>
  r
    ? [0, 1, 2, 3, 4, 5, 6, 7].map((k) => [
        r * Math.cos((k * Math.PI) / 4),
        r * Math.sin((k * Math.PI) / 4),
      ])
    : [[0, 0]],
) as [number, number][];

function indexAt(renderer: BokehView, sx: number, sy: number) {
  const { data_source, view, visible } = renderer.model;
  const column = data_source?.data.index;
  const hit = column && visible && renderer.hit_test?.({ type: "point", sx, sy });
  if (!hit || !view) return undefined;
  const row = hit.line_indices[0] ?? view.convert_indices_from_subset([...hit.indices])[0];
  return row === undefined ? undefined : column[row];
}

/** Listens to each plot in a figure, which may be a row or a grid of them. */
export function onIndexTapped(root: BokehView, go: (index: number) => void) {
  for (const plot of root.owner) {
    if (!plot.canvas_view) continue;
    plot.model.on_event("tap", ({ sx, sy }) => {
      // Whatever was drawn last is on top.
      const renderers = plot.computed_renderer_views?.toReversed() ?? [];
      const index = AROUND.flatMap(([dx, dy]) => renderers.map((r) => indexAt(r, sx + dx, sy + dy)))
        .map((each) => (typeof each === "bigint" ? Number(each) : each))
        .find(Number.isInteger);
      if (index !== undefined) go(index as number);
    });
  }
}
