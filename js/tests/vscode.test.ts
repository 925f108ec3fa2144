// @vitest-environment happy-dom
// VS Code listens for keys and clicks on the page, and keeps the views of removed outputs alive.
import { h, render } from "preact";
import { useRef } from "preact/hooks";
import { act } from "preact/test-utils";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Share } from "../src/study/Share";
import { useBoard } from "../src/useBoard";

const observers = new Set();

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal(
    "ResizeObserver",
    class {
      constructor(readonly resized) {}
      observe = () => observers.add(this);
      disconnect = () => observers.delete(this);
    },
  );
});
afterEach(() => {
  for (const output of [...document.body.children]) render(null, output);
  document.body.replaceChildren();
  vi.useRealTimers();
});

async function pass(milliseconds) {
  for (let passed = 0; passed < milliseconds; passed += 50) {
    await act(async () => void (await vi.advanceTimersByTimeAsync(50)));
  }
}

/** A board's behaviour with nothing drawn, and a Python that accepts every intent. */
async function board(offer) {
  const scene = { worms: {}, obstacles: [] };
  const state = { at: "0", ahead: true, offer, seats: [], scene, trail: { beats: [] } };
  const [sent, listeners] = [[], []];
  const model = {
    get: (trait) => (trait === "_state" ? state : {}),
    on: (_, listener) => listeners.push(listener),
    off() {},
  };
  async function send({ type }) {
    state.at = `${sent.push(type)}`;
    for (const listener of listeners) listener();
    return {};
  }
  const link = { health: "well", watch: () => () => {}, send };
  const shown = { sent, output: document.body.appendChild(document.createElement("div")) };
  function View() {
    const root = useRef(null);
    shown.live = useBoard(model, link, root);
    return h("div", { ref: root, onKeyDown: shown.live.onKeyDown });
  }
  await act(() => render(h(View), shown.output));
  return shown;
}

test.each([
  [{ key: "Delete" }],
  [{ key: "Backspace", metaKey: true }],
  [{ key: "Backspace", ctrlKey: true }],
])("%o neither reaches the host nor undoes a move", async (press) => {
  const { output, sent } = await board({ kind: "bid" });
  const host = vi.fn();
  output.addEventListener("keydown", host);
  output.firstChild.dispatchEvent(new KeyboardEvent("keydown", { ...press, bubbles: true }));
  expect([host.mock.calls, sent]).toEqual([[], []]);
});

test.each([
  ["a bot", { kind: "bot", pause: 300 }, () => {}],
  ["a replay", { kind: "bid" }, (live) => live.replay()],
  ["the arcade", { kind: "arcade" }, (live) => live.arcade.start()],
])("%s stops while its output is out of the page, and then goes on", async (_, offer, begin) => {
  const { output, sent, live } = await board(offer);
  begin(live);
  await pass(3000);
  const before = sent.length;
  expect(before).toBeGreaterThan(1);

  output.remove();
  await pass(5000);
  expect([sent.length, vi.getTimerCount()]).toEqual([before, 0]);

  document.body.append(output);
  for (const observer of [...observers]) observer.resized();
  await pass(3000);
  expect(sent.length).toBeGreaterThan(before + 1);
});

test("a download's click reaches the page", async () => {
  const link = { ask: async () => ({ name: "a.png", buffers: [new Uint8Array(1)] }) };
  const output = document.body.appendChild(document.createElement("div"));
  render(h(Share, { link }), output);
  const saved = [];
  document.body.addEventListener("click", (event) => {
    if (event.target.download) saved.push(event.target.download);
    event.preventDefault();
  });
  output.querySelector("[aria-label=Picture]").click();
  await pass(50);
  expect([saved, document.querySelector("a")]).toEqual([["a.png"], null]);
});
