// @vitest-environment happy-dom
// VS Code listens for keys and clicks on the page, and keeps the views of removed outputs alive.
import { h, render } from "preact";
import { useRef } from "preact/hooks";
import { act } from "preact/test-utils";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { useBoard } from "../src/board/useBoard";
import { Share } from "../src/study/Share";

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
async function board(prompt) {
  const scene = { worms: {}, obstacles: [] };
  const state = {
    stamps: { moment: "0" },
    ahead: true,
    prompt,
    seats: [],
    scene,
    trail: { beats: [] },
  };
  const [sent, listeners] = [[], []];
  async function send({ type }) {
    state.stamps.moment = `${sent.push(type)}`;
    for (const listener of listeners) listener();
    return {};
  }
  const connection = {
    health: "well",
    watch(listener) {
      listeners.push(listener);
      return () => {};
    },
    state,
    view: { state, settings: { speed: "usual" }, rulebook: {} },
    send,
  };
  const shown = { sent, output: document.body.appendChild(document.createElement("div")) };
  function View() {
    const root = useRef(null);
    shown.live = useBoard(connection, root, {});
    return h("div", { ref: root, onKeyDown: shown.live.handlers.onKeyDown });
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
])("%s stops while its output is out of the page, and then goes on", async (_, prompt, begin) => {
  const { output, sent, live } = await board(prompt);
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
  const connection = {
    view: { settings: { formats: ["py", "png"] } },
    transport: {},
    ask: async () => ({ download: { name: "a.png", data: "AA==" } }),
  };
  const output = document.body.appendChild(document.createElement("div"));
  render(h(Share, { connection }), output);
  const saved = [];
  document.body.addEventListener("click", (event) => {
    if (event.target.download) saved.push(event.target.download);
    event.preventDefault();
  });
  output.querySelectorAll("button")[1].click();
  await pass(50);
  expect([saved, document.querySelector("a")]).toEqual([["a.png"], null]);
});
