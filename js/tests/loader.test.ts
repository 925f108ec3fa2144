import { expect, test } from "vitest";

test("the loader gives AbortSignal.any to a browser that lacks it", async () => {
  AbortSignal.any = undefined;
  await import("../src/loader");
  const [first, second] = [new AbortController(), new AbortController()];
  const combined = AbortSignal.any([first.signal, second.signal]);
  expect(combined.aborted).toBe(false);
  second.abort("closed");
  expect(combined.reason).toBe("closed");
  expect(AbortSignal.any([first.signal, second.signal]).aborted).toBe(true);
});
