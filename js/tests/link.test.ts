import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Link, PATIENCE } from "../src/link";

function connected() {
  const [sent, told] = [[], []];
  const listeners = new Map();
  const state = { at: "1", turn: "blue", timeless: ["note"] };
  const model = {
    get: () => ({ ...state }),
    on: (event, listener) => listeners.set(event, listener),
    off: (event) => listeners.delete(event),
    send: (message) => (message.view ? told : sent).push(message),
  };
  async function answer(change = {}, reply = {}, message = sent.at(-1)) {
    Object.assign(state, change, { reply: { to: message.id, ...reply } });
    if (message.type === "preview") listeners.get("msg:custom")(state.reply);
    else listeners.get("change:_state")();
    await vi.advanceTimersByTimeAsync(0);
  }
  return { link: new Link(model), model, sent, told, answer, listeners };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("steering waits behind the intent in flight, and is aimed at the new node", async () => {
  const { link, sent, answer } = connected();
  link.send({ type: "step", heading: 0 });
  link.send({ type: "step", heading: 90 });
  expect(sent).toHaveLength(1);
  await answer({ at: "2" });
  expect(sent[1]).toMatchObject({ heading: 90, at: "2" });
});

test("waiting steering is discarded when the turn passes", async () => {
  const { link, sent, answer } = connected();
  link.send({ type: "step", heading: 0 });
  const late = link.send({ type: "step", heading: 90 });
  await answer({ at: "2", turn: "red" });
  expect(await late).toEqual({ stale: true });
  expect(sent).toHaveLength(1);
});

test("bids typed behind a refused one are not given to the wrong players", async () => {
  const { link, sent, answer } = connected();
  link.send({ type: "bid", face: 7 });
  link.send({ type: "bid", face: 4 });
  await answer({}, { refusal: { text: "Resting.", rule: "rest" } });
  expect(sent).toHaveLength(1);
});

test("a note waiting in the queue outlasts a stale intent and a change of turn", async () => {
  const { link, sent, answer } = connected();
  link.send({ type: "step", heading: 0 });
  link.send({ type: "note", node: 1, text: "Kept" });
  await answer({ at: "9", turn: "red" }, { stale: true });
  expect(sent[1]).toMatchObject({ text: "Kept" });
});

test("another view's reply is not taken for this one's", async () => {
  const { link, sent, answer } = connected();
  link.send({ type: "step", heading: 0 });
  link.send({ type: "step", heading: 90 });
  await answer({}, {}, { id: "other.1" });
  expect(sent).toHaveLength(1);
});

test("only the latest preview waits", async () => {
  const { link, sent, answer } = connected();
  for (const x of [1, 2, 3]) link.preview([[x, 0]], () => {});
  await answer();
  expect(sent.map(({ path }) => path[0][0])).toEqual([1, 3]);
});

test("the kernel is busy while an answer is overdue", async () => {
  const { link, answer } = connected();
  link.send({ type: "move" });
  await vi.advanceTimersByTimeAsync(PATIENCE);
  expect(link.health).toBe("busy");
  await answer();
  expect(link.health).toBe("well");
});

test("a send that throws means that the kernel is dead", async () => {
  const { link, model } = connected();
  model.send = () => {
    throw new Error("Cannot send");
  };
  expect(await link.send({ type: "move" })).toEqual({ stale: true });
  expect(link.health).toBe("dead");
});

test("closing leaves no listener or timer, and Python is told", () => {
  const { link, told, listeners } = connected();
  link.send({ type: "move" });
  link.close();
  expect([listeners.size, vi.getTimerCount()]).toEqual([0, 0]);
  expect(told.map(({ type }) => type)).toEqual(["view-opened", "view-closed"]);
});
