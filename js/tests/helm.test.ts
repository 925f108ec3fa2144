import { expect, test } from "vitest";
import { Helm } from "../src/arcade/helm";

const tap = (helm: Helm, key: string, time: number) => {
  helm.press(key, time);
  helm.release(key);
};

test("two taps between ticks get a tick each", () => {
  const helm = new Helm();
  tap(helm, "ArrowUp", 0);
  tap(helm, "ArrowLeft", 80);
  expect([helm.next(), helm.next(), helm.next()]).toEqual([90, 180, 180]);
});

test("two taps in a flash are still two, unless the keys were down together", () => {
  const helm = new Helm();
  tap(helm, "ArrowUp", 0);
  tap(helm, "ArrowRight", 5);
  expect([helm.next(), helm.next()]).toEqual([90, 0]);
});

test("two keys at once are a diagonal, until one is let go", () => {
  const helm = new Helm();
  helm.press("ArrowRight", 0);
  helm.press("ArrowDown", 10);
  expect([helm.next(), helm.next()]).toEqual([315, 315]);
  helm.release("ArrowDown");
  expect(helm.next()).toBe(0);
});

test("only the last tap of the count-in, and the last aim of a thumb, count", () => {
  const helm = new Helm();
  tap(helm, "ArrowUp", 0);
  tap(helm, "ArrowDown", 100);
  helm.changeMind();
  expect([helm.next(), helm.next()]).toEqual([270, 270]);
  helm.aim(10);
  helm.aim(40);
  expect([helm.next(), helm.next()]).toEqual([40, 40]);
});

test("a pause forgets which way the worm was sent", () => {
  const helm = new Helm();
  helm.aim(40);
  helm.next();
  helm.clear();
  expect(helm.next()).toBeUndefined();
});
