import { expect, test } from "vitest";
import { changesBetween, describe } from "../src/plots/changes";

function figure(n: number, y: number[], more: object = {}) {
  const data = { type: "map", entries: [["id", y]] };
  const source = { type: "object", name: "Source", id: `s${n}`, attributes: { data } };
  const attributes = { source, again: { id: `s${n}` }, ...more };
  return describe({
    doc: { roots: [{ type: "object", name: "Figure", id: `f${n}`, attributes }] },
  });
}

test("only what differs is changed, under the ids that are on the page", () => {
  const first = changesBetween(figure(1, [1]), figure(2, [5]));
  const data = { type: "map", entries: [["id", [5]]] };
  expect(first?.events).toEqual([
    { kind: "ModelChanged", model: { id: "s1" }, attr: "data", new: data },
  ]);
  expect(changesBetween(first?.models ?? [], figure(3, [5]))?.events).toEqual([]);
});

test("a figure that is built otherwise cannot be changed into", () => {
  expect(changesBetween(figure(1, [1]), figure(2, [1], { title: "A" }))).toBeNull();
  expect(changesBetween(figure(1, [1]), figure(2, [1], { again: { id: "f2" } }))).toBeNull();
});
