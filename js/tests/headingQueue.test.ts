import { expect, test } from "vitest";
import { HeadingQueue } from "../src/arcade/headingQueue";

const tap = (headings: HeadingQueue, key: string, time: number) => {
  headings.press(key, time);
  headings.release(key);
};

test("two taps between ticks get a tick each", () => {
  const headings = new HeadingQueue();
  tap(headings, "ArrowUp", 0);
  tap(headings, "ArrowLeft", 80);
  expect([headings.next(), headings.next(), headings.next()]).toEqual([90, 180, 180]);
});

test("two taps in a flash are still two, unless the keys were down together", () => {
  const headings = new HeadingQueue();
  tap(headings, "ArrowUp", 0);
  tap(headings, "ArrowRight", 5);
  expect([headings.next(), headings.next()]).toEqual([90, 0]);
});

test("two keys at once are a diagonal, until one is let go", () => {
  const headings = new HeadingQueue();
  headings.press("ArrowRight", 0);
  headings.press("ArrowDown", 10);
  expect([headings.next(), headings.next()]).toEqual([315, 315]);
  headings.release("ArrowDown");
  expect(headings.next()).toBe(0);
});

test("only the last tap of the count-in, and the last aim of a thumb, count", () => {
  const headings = new HeadingQueue();
  tap(headings, "ArrowUp", 0);
  tap(headings, "ArrowDown", 100);
  headings.changeMind();
  expect([headings.next(), headings.next()]).toEqual([270, 270]);
  headings.aim(10);
  headings.aim(40);
  expect([headings.next(), headings.next()]).toEqual([40, 40]);
});

test("a pause forgets which way the worm was sent", () => {
  const headings = new HeadingQueue();
  headings.aim(40);
  headings.next();
  headings.clear();
  expect(headings.next()).toBeUndefined();
});
