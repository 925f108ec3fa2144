import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Drafts, orphans } from "../src/study/notes/drafts";

const STATE = {
  node: 3,
  round: 2,
  said: { text: "Red moves." },
  editor: { saving: { file: "a.json" } },
};

function writing() {
  const sent = [];
  let watcher = () => {};
  const connection = {
    health: "well",
    watch(given) {
      watcher = given;
      return () => {};
    },
  };
  const send = ({ text }) => new Promise((settle) => sent.push({ text, settle }));
  const drafts = new Drafts(connection, send, () => {});
  return {
    drafts,
    sent,
    async type(text) {
      drafts.write(STATE, text);
      await vi.advanceTimersByTimeAsync(250);
    },
    async answer(reply, message = sent.at(-1)) {
      message.settle(reply);
      await vi.advanceTimersByTimeAsync(0);
    },
    become(health) {
      Object.assign(connection, { health, gone: health === "restarted" });
      watcher();
    },
  };
}

beforeEach(() => {
  vi.useFakeTimers();
  orphans.clear();
});
afterEach(() => vi.useRealTimers());

test("words are held until Python has the latest of them", async () => {
  const { drafts, sent, type, answer } = writing();
  await type("One");
  await type("One two");
  await answer({}, sent[0]);
  expect(drafts.held.get(3).text).toBe("One two");
  await answer({});
  expect(drafts.held.size).toBe(0);
});

test("words whose reply was abandoned are sent again when Python is back", async () => {
  const { drafts, sent, type, answer, become } = writing();
  await type("Kept");
  become("unreachable");
  await answer({ stale: true });
  expect(drafts.stuck).toMatchObject([{ text: "Kept" }]);
  become("well");
  expect(sent.map(({ text }) => text)).toEqual(["Kept", "Kept"]);
});

test("words that Python refused are shown, and are not sent in a loop", async () => {
  const { drafts, sent, type, answer } = writing();
  await type("Kept");
  await answer({ error: "That node has been deleted." });
  drafts.flush();
  expect([drafts.stuck.length, sent.length]).toEqual([1, 1]);
});

test.each(["restarted", "closed"])("words are left for the next board when %s", async (end) => {
  const { drafts, type, answer, become } = writing();
  await type("Kept");
  if (end === "closed") drafts.close();
  else become(end);
  await answer({ stale: true });
  expect([...orphans]).toMatchObject([
    { text: "Kept", file: "a.json", round: 2, said: "Red moves." },
  ]);
});
