import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Link, PATIENCE } from "../src/link";

function connected({ greeted = true, kernel = undefined, comm = true } = {}) {
  const [sent, told] = [[], []];
  const listeners = new Map();
  const state = { at: "1", turn: "blue", timeless: ["note"] };
  const model = {
    get: () => ({ ...state }),
    on: (event, listener) => listeners.set(event, listener),
    off: (event) => listeners.delete(event),
    send: (message) => (message.view ? told : sent).push(message),
    widget_manager: { kernel },
  };
  async function answer(change = {}, reply = {}, message = sent.at(-1)) {
    Object.assign(state, change, { reply: { to: message.id, ...reply } });
    if (message.type === "preview") listeners.get("msg:custom")(state.reply);
    else listeners.get("change:_state")();
    await vi.advanceTimersByTimeAsync(0);
  }
  const link = new Link(model, comm);
  const greet = () => listeners.get("msg:custom")({ to: null });
  if (greeted) greet();
  return { link, greet, model, sent, told, answer, listeners };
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

test("where no kernel is shown, a view is not live until Python's first word", async () => {
  const { link, greet } = connected({ greeted: false });
  await vi.advanceTimersByTimeAsync(2 * PATIENCE);
  expect([link.health, link.notLive]).toEqual(["silent", true]);
  greet();
  expect([link.health, link.notLive]).toEqual(["well", false]);
});

test("Python is not called busy if it may not be there, and the move still waits", async () => {
  const { link, answer } = connected({ greeted: false });
  const reply = link.send({ type: "move" });
  await vi.advanceTimersByTimeAsync(PATIENCE);
  expect(link.health).toBe("silent");
  await answer();
  expect([link.health, (await reply).stale]).toEqual(["well", undefined]);
});

test("where the host shows a kernel, a view is live before Python's first word", async () => {
  const signal = { connect() {} };
  const kernel = { statusChanged: signal, connectionStatusChanged: signal, disposed: signal };
  const { link } = connected({ greeted: false, kernel });
  await vi.advanceTimersByTimeAsync(10 * PATIENCE);
  expect(link.health).toBe("well");
});

test("with no connection at all, nothing is sent or waited for", async () => {
  const { link, sent } = connected({ greeted: false, comm: false });
  expect(await link.send({ type: "move" })).toEqual({ stale: true });
  await vi.advanceTimersByTimeAsync(10 * PATIENCE);
  expect([link.health, sent]).toEqual(["static", []]);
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
