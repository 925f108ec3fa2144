import type { BokehDocument } from "./bokeh";

/** Bokeh paints on a canvas, which no style sheet reaches. */
export function paintTheme(plot: BokehDocument, element: HTMLElement, type?: number) {
  const style = getComputedStyle(element);
  const [text, grid] = ["--wu-soft", "--wu-rule"].map((name) =>
    style.getPropertyValue(name).trim(),
  );
  for (const model of plot.all_models) {
    if (model.type === "Grid") model.setv({ grid_line_color: grid });
    if (model.type === "Legend") model.setv({ label_text_color: text });
    if (model.type === "Legend" && type) model.setv({ label_text_font_size: `${type}px` });
    if (model.type === "Text" && type) model.setv({ text_font_size: `${type}px` });
    if (model.type === "Title") model.setv({ text_color: text, text_font: style.fontFamily });
    // Or the last label would be pushed back onto the one before it.
    if (model.type === "Figure" && type) model.setv({ min_border_right: 2 * type });
    if (model.type === "Span") model.setv({ line_color: text });
    if (model.type.endsWith("Axis")) {
      const font = style.fontFamily;
      model.setv({ major_label_text_color: text, major_label_text_font: font });
      model.setv({ axis_label_text_color: text, axis_label_text_font: font });
      const size = `${type}px`;
      if (type) model.setv({ major_label_text_font_size: size, axis_label_text_font_size: size });
    }
  }
}
