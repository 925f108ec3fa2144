// How one figure differs from the last, so that the one on the page can be changed where it stands.
import type { BokehItem } from "../protocol";

/** One of a figure's models. In the text of its attributes, a model is its place in the figure. */
export interface Described {
  id: string;
  kind: string;
  attributes: Record<string, string>;
}

const MODEL = "\0model";

/** A figure's models, in the order that they are first met. */
export function describe({ doc }: Pick<BokehItem, "doc">): Described[] {
  const models: Described[] = [];
  const places = new Map<string, number>();
  const text = (value: unknown): string =>
    JSON.stringify(value, (_, part) => {
      if (typeof part?.id !== "string") return part;
      const { id, attributes = {}, ...kind } = part;
      if (!places.has(id)) {
        const model: Described = { id, kind: "", attributes: {} };
        places.set(id, models.push(model));
        model.kind = text(kind);
        for (const name in attributes) model.attributes[name] = text(attributes[name]);
      }
      return { [MODEL]: places.get(id) };
    });
  text((doc as { roots: unknown }).roots);
  return models;
}

const holdsModels = (text: string) => text.includes(JSON.stringify(MODEL));
const outline = (models: Described[]) =>
  JSON.stringify(models.map(({ kind, attributes }) => [kind, Object.keys(attributes)]));

/** The events that turn one figure into another, and what it then is. Null if it is built otherwise. */
export function changesBetween(drawn: Described[], wanted: Described[]) {
  if (outline(drawn) !== outline(wanted)) return null;
  const events: object[] = [];
  const models = wanted.map((model, k) => ({ ...model, id: drawn[k]?.id ?? "" }));
  for (const [k, { id, attributes }] of models.entries()) {
    for (const [attr, text] of Object.entries(attributes)) {
      const was = drawn[k]?.attributes[attr] ?? "";
      if (text === was) continue;
      if (holdsModels(text) || holdsModels(was)) return null;
      events.push({ kind: "ModelChanged", model: { id }, attr, new: JSON.parse(text) });
    }
  }
  return { events, models };
}
