import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Connection, PATIENCE } from "../src/transport/connection";
import { AnywidgetTransport } from "../src/transport/jupyter/anywidgetTransport";
import { watchForNewKernel } from "../src/transport/jupyter/newKernel";

function connected({ greeted = true, kernel = undefined, comm = true } = {}) {
  const [sent, told] = [[], []];
  const listeners = new Map();
  const stamps = { moment: "1", round: "1", turn: "blue" };
  const traits = { _state: { stamps, prompt: { kind: "bid", colour: "blue" } } };
  const model = {
    get: (trait) => JSON.stringify(traits[trait]),
    on: (event, listener) => listeners.set(event, listener),
    off: (event) => listeners.delete(event),
    send: ({ id, intent, kind }) => (intent ? sent.push({ id, ...intent }) : told.push(kind)),
    widget_manager: { kernel },
  };
  async function answer(change = {}, reply = {}, { id, type } = sent.at(-1)) {
    Object.assign(stamps, change);
    traits._reply = { id, reply };
    if (type === "preview") listeners.get("msg:custom")(traits._reply);
    else listeners.get("change:_reply")();
    await vi.advanceTimersByTimeAsync(0);
  }
  const connection = new Connection(new AnywidgetTransport(model, comm));
  const greet = () => listeners.get("msg:custom")({ id: null });
  if (greeted) greet();
  return { connection, greet, model, sent, told, answer, listeners, prompt: traits._state.prompt };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("steering waits behind the intent in flight, and is aimed at the new node", async () => {
  const { connection, sent, answer } = connected();
  connection.send({ type: "step", heading: 0 });
  connection.send({ type: "step", heading: 90 });
  expect(sent).toHaveLength(1);
  await answer({ moment: "2" });
  expect(sent[1]).toMatchObject({ heading: 90, at: "2" });
});

test("waiting steering is discarded when the turn passes", async () => {
  const { connection, sent, answer } = connected();
  connection.send({ type: "step", heading: 0 });
  const late = connection.send({ type: "step", heading: 90 });
  await answer({ moment: "2", turn: "red" });
  expect(await late).toEqual({ stale: true });
  expect(sent).toHaveLength(1);
});

test("bids that are typed in a run each go to the player who is asked by then", async () => {
  const { connection, sent, answer, prompt } = connected();
  connection.send({ type: "bid", face: 7 });
  connection.send({ type: "bid", face: 4 });
  prompt.colour = "red";
  await answer({ moment: "2" });
  expect(sent).toMatchObject([
    { player: "blue", face: 7, at: "1" },
    { player: "red", face: 4, at: "1" },
  ]);
});

test("bids typed behind a refused one are not given to the wrong players", async () => {
  const { connection, sent, answer } = connected();
  connection.send({ type: "bid", face: 7 });
  connection.send({ type: "bid", face: 4 });
  await answer({}, { refusal: { text: "Resting.", rule: "rest" } });
  expect(sent).toHaveLength(1);
});

test("a note waiting in the queue outlasts a stale intent and a change of turn", async () => {
  const { connection, sent, answer } = connected();
  connection.send({ type: "step", heading: 0 });
  connection.send({ type: "note", node: 1, text: "Kept" });
  await answer({ moment: "9", turn: "red" }, { stale: true });
  expect(sent[1]).toMatchObject({ text: "Kept" });
});

test("another view's reply is not taken for this one's", async () => {
  const { connection, sent, answer } = connected();
  connection.send({ type: "step", heading: 0 });
  connection.send({ type: "step", heading: 90 });
  await answer({}, {}, { id: "other.1" });
  expect(sent).toHaveLength(1);
});

test("only the latest preview waits", async () => {
  const { connection, sent, answer } = connected();
  for (const x of [1, 2, 3]) connection.preview([[x, 0]], () => {});
  await answer();
  expect(sent.map(({ path }) => path[0][0])).toEqual([1, 3]);
});

test("the kernel is busy while an answer is overdue", async () => {
  const { connection, answer } = connected();
  connection.send({ type: "move" });
  await vi.advanceTimersByTimeAsync(PATIENCE);
  expect(connection.health).toBe("busy");
  await answer();
  expect(connection.health).toBe("well");
});

test("where no kernel is shown, a view is not live until Python's first word", async () => {
  const { connection, greet } = connected({ greeted: false });
  await vi.advanceTimersByTimeAsync(2 * PATIENCE);
  expect([connection.health, connection.notLive]).toEqual(["silent", true]);
  greet();
  expect([connection.health, connection.notLive]).toEqual(["well", false]);
});

test("Python is not called busy if it may not be there, and the move still waits", async () => {
  const { connection, answer } = connected({ greeted: false });
  const reply = connection.send({ type: "move" });
  await vi.advanceTimersByTimeAsync(PATIENCE);
  expect(connection.health).toBe("silent");
  await answer();
  expect([connection.health, (await reply).stale]).toEqual(["well", undefined]);
});

test("where the host shows a kernel, a view is live before Python's first word", async () => {
  const signal = { connect() {} };
  const kernel = { statusChanged: signal, connectionStatusChanged: signal, disposed: signal };
  const { connection } = connected({ greeted: false, kernel });
  await vi.advanceTimersByTimeAsync(10 * PATIENCE);
  expect(connection.health).toBe("well");
});

test("with no connection at all, nothing is sent or waited for", async () => {
  const { connection, sent } = connected({ greeted: false, comm: false });
  expect(await connection.send({ type: "move" })).toEqual({ stale: true });
  await vi.advanceTimersByTimeAsync(10 * PATIENCE);
  expect([connection.health, sent]).toEqual(["static", []]);
});

test("a send that throws means that the kernel is dead", async () => {
  const { connection, model } = connected();
  model.send = () => {
    throw new Error("Cannot send");
  };
  expect(await connection.send({ type: "move" })).toEqual({ stale: true });
  expect(connection.health).toBe("dead");
});

test("closing leaves no listener or timer, and Python is told", () => {
  const { connection, told, listeners } = connected();
  connection.send({ type: "move" });
  connection.close();
  expect([listeners.size, vi.getTimerCount()]).toEqual([0, 0]);
  expect(told).toEqual(["view-opened", "view-closed"]);
});

test("a new voice is a restart only if the kernel has lost the widget", async () => {
  const [lost, slots] = [vi.fn(), []];
  let comms = { ours: {} };
  const requestCommInfo = vi.fn(async () => ({ content: { comms } }));
  const kernel = { iopubMessage: { connect: (slot) => slots.push(slot) }, requestCommInfo };
  async function hear(session) {
    slots[0](kernel, { header: { session } });
    await vi.advanceTimersByTimeAsync(0);
  }
  watchForNewKernel(kernel, "ours", lost);
  for (const session of ["kernel", "kernel", "server"]) await hear(session);
  expect([requestCommInfo.mock.calls.length, lost.mock.calls.length]).toEqual([2, 0]);
  comms = {};
  await hear("new kernel");
  expect(lost).toHaveBeenCalledOnce();
});
