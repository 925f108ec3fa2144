// What every layout of a board shares: intents, refusals, the open rule, and the pace of play.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useArcade } from "./arcade/useArcade";
import { afterWaitInPage } from "./attached";
import { takeKeys } from "./focus";
import { wrapped } from "./geometry";
import type { Link } from "./link";
import type { Model } from "./model";
import type { Intent, Reply, Sentence } from "./state";
import { Drafts } from "./study/drafts";
import { useDrawing } from "./table/useDrawing";
import { useMotion } from "./table/useMotion";
import { useSwing } from "./table/useSwing";
import { useHealth } from "./useHealth";
import { useKeys } from "./useKeys";

/** Milliseconds between the moments of a replay. */
const REPLAY = 1100;

/** A teacher types the teams' bids in a run. After a refused one, the rest must not slip a seat. */
const STUMBLE = 1500;

export type Live = ReturnType<typeof useBoard>;

export function useBoard(model: Model, link: Link, root: RefObject<HTMLElement | null>) {
  const motion = useMotion(model);
  const health = useHealth(link);
  const [state, rulebook] = [model.get("_state"), model.get("_rulebook")];
  const { offer } = state;
  const [refusal, setRefusal] = useState<(Sentence & { at: string }) | null>(null);
  const [openRule, setOpenRule] = useState("");
  const [replaying, setReplaying] = useState(false);
  const deafUntil = useRef(0);
  const swinging = useSwing(link, state, motion, act);
  const drawing = useDrawing(state, act);
  const arcade = useArcade(model, link, motion, root);
  // The table fills this in, since only it knows what is in view.
  const tableKeys = useRef<(event: KeyboardEvent) => boolean>(() => false);
  const keys = useKeys({ model, link, swinging, motion, act, tableKeys }, () => {
    setOpenRule("");
    setRefusal(null);
  });

  const [, repaint] = useState({});
  const drafts = useMemo(() => new Drafts(link, send, () => repaint({})), [link]);
  useLayoutEffect(() => () => drafts.close(), [drafts]);

  const onKeyDown = (event: KeyboardEvent) => arcade.onKeyDown(event) || keys(event);

  const refuse = (why: Sentence) => setRefusal({ ...why, at: model.get("_state").at });
  link.onError = (error) => refuse({ text: `Something went wrong in Python. ${error}`, rule: "" });

  /** What a person does. `send` is the same, but leaves the focus and a replay alone. */
  function act(intent: Intent): Promise<Reply> {
    const typedOn = intent.type === "bid" && performance.now() < deafUntil.current;
    if (typedOn) return Promise.resolve({ stale: true });
    arcade.pause();
    const reply = send(intent);
    takeKeys(root.current);
    setOpenRule("");
    setReplaying(false);
    return reply;
  }

  async function send(intent: Intent) {
    const reply = await link.send(intent);
    if (reply.refusal && intent.type === "bid" && model.get("_state").mode === "present") {
      deafUntil.current = performance.now() + STUMBLE;
    }
    if (reply.refusal) refuse(reply.refusal);
    else if (!reply.stale && !reply.error) setRefusal(null);
    return reply;
  }

  // The view sets the pace of bots and replays, so each waits for the last move to be seen.
  const covered = openRule || state.lesson?.listing;
  const idle = !motion.moving && !covered && !swinging.swing && health === "well";
  const pause = replaying ? REPLAY : offer.kind === "bot" ? offer.pause : 0;
  useEffect(() => {
    if (replaying && !state.ahead) return setReplaying(false);
    if (!idle || !pause) return;
    const next: Intent = replaying ? { type: "walk", way: "forward" } : { type: "bot" };
    return afterWaitInPage(root.current, pause, () => send(next));
  }, [idle, pause, state.at]);

  function replay() {
    const way = state.ahead ? "forward" : "first";
    if (replaying) setReplaying(false);
    else void act({ type: "walk", way }).then(() => setReplaying(true));
  }

  function toggleRule(id: string) {
    arcade.pause();
    if (openRule === id) takeKeys(root.current);
    setOpenRule(openRule === id ? "" : id);
  }

  const chip = (id: string) =>
    rulebook[id] && (
      <button
        type="button"
        class="wu-chip"
        aria-expanded={openRule === id}
        onClick={() => toggleRule(id)}
      >
        Rule: {rulebook[id].title}
      </button>
    );

  // The seats wait until a whole move has been seen, or they would give it away.
  const seats = useRef(state.seats);
  if (!motion.moving || state.run || state.trail.beats.length < 2) seats.current = state.seats;

  const { swing, swings, barred } = swinging;
  const lands = swing && swing.hand !== "springing" && !barred;
  return {
    ...{ model, link, state, motion, swinging, drawing, arcade, act, send, onKeyDown, tableKeys },
    ...{ openRule, toggleRule, chip, replaying, replay, drafts },
    seats: seats.current,
    refusal: refusal?.at === state.at && !swinging.inHand() ? refusal : null,
    /** Each seat's segments to go, were the post in hand to be dropped. */
    ifDropped: lands
      ? swings?.[swing.hold].toGo.findLast(([from]) => from <= wrapped(swing.degrees))?.[1]
      : undefined,
  };
}
