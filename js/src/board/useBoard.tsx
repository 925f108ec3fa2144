// What every layout of a board shares: intents, refusals, the open rule, and the pace of play.

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useArcade } from "../arcade/useArcade";
import { afterWaitInPage } from "../browser/attached";
import { useRepaint } from "../components/useRepaint";
import { takeKeys } from "../input/focus";
import { useArranging } from "../input/useArranging";
import { useDevice } from "../input/useDevice";
import { useDrawing } from "../input/useDrawing";
import { useKeys } from "../input/useKeys";
import { useSwing } from "../input/useSwing";
import type { ChoiceChance, Intent, Reply, Sentence } from "../protocol";
import { Drafts } from "../study/notes/drafts";
import { atDegree } from "../table/geometry";
import { useMotion } from "../table/useMotion";
import type { Connection, IntentRequest } from "../transport/connection";
import { useSay } from "../words";
import type { Layout } from "./arrangement";
import { useShowdown } from "./useShowdown";

/** Milliseconds between the moments of a replay. */
const REPLAY = 1100;

/** A teacher types the teams' bids in a run. After a refused one, the rest must not slip a seat. */
const BID_LOCKOUT_MS = 1500;

export type LiveBoard = ReturnType<typeof useBoard>;

export function useBoard(
  connection: Connection,
  root: RefObject<HTMLElement | null>,
  layout: Layout,
) {
  const say = useSay();
  const motion = useMotion(connection);

  const [state, rulebook] = [connection.state, connection.view.rulebook];
  const { prompt } = state;
  const [refusal, setRefusal] = useState<(Sentence & { at: string }) | null>(null);
  const [openRule, setOpenRule] = useState("");
  const [replaying, setReplaying] = useState(false);
  const [pointed, pointAt] = useState<ChoiceChance | null>(null);
  const ignoreBidsUntil = useRef(0);
  const swinging = useSwing(connection, state, motion, act);
  const arranging = useArranging(state.scene, act);
  const drawing = useDrawing(state, act);
  const arcade = useArcade(connection, motion, root, layout.turned);
  const input = useDevice();
  const reveal = useShowdown(state);
  // The table fills this in, since only it knows what is in view.
  const tableKeys = useRef<(event: KeyboardEvent) => boolean>(() => false);
  const keys = useKeys(
    { connection, swinging, motion, act, tableKeys, turned: layout.turned },
    () => {
      setOpenRule("");
      setRefusal(null);
    },
  );

  const repaint = useRepaint();
  const drafts = useMemo(() => new Drafts(connection, send, repaint), [connection]);
  useLayoutEffect(() => () => drafts.close(), [drafts]);

  const handlers = {
    onKeyDown: (event: KeyboardEvent) => arcade.onKeyDown(event) || keys(event),
    onKeyDownCapture(event: KeyboardEvent) {
      input.onKeyDown(event);
      reveal.skip();
    },
    onPointerDownCapture: input.onPointerDown,
    onPointerUpCapture: reveal.skip,
    onClickCapture: input.onClick,
  };

  const refuse = (why: Sentence) => setRefusal({ ...why, at: connection.state.stamps.moment });
  connection.onError = (error) =>
    refuse({ text: say("Something went wrong in Python. {error}", { error }), rule: "" });

  /** What a person does. `send` is the same, but leaves the focus and a replay alone. */
  function act(intent: IntentRequest): Promise<Reply> {
    const typedOn = intent.type === "bid" && performance.now() < ignoreBidsUntil.current;
    if (typedOn) return Promise.resolve({ stale: true });
    arcade.pause();
    const reply = send(intent);
    takeKeys(root.current);
    setOpenRule("");
    setReplaying(false);
    return reply;
  }

  async function send(intent: IntentRequest) {
    const reply = await connection.send(intent);
    if (reply.refusal && intent.type === "bid" && connection.state.mode === "present") {
      ignoreBidsUntil.current = performance.now() + BID_LOCKOUT_MS;
    }
    if (reply.refusal) refuse(reply.refusal);
    else if (!reply.stale && !reply.error) setRefusal(null);
    return reply;
  }

  // The view sets the pace of bots and replays, so each waits for the last move to be seen.
  const covered = openRule || state.lesson?.listing || connection.view.earlier?.files;
  const idle = !motion.moving && !covered && !swinging.swing && connection.health === "well";
  const pause = replaying ? REPLAY : prompt.kind === "bot" ? prompt.pause : 0;
  useEffect(() => {
    if (replaying && !state.ahead) return setReplaying(false);
    if (!idle || !pause) return;
    const next: Intent = replaying ? { type: "walk", way: "forward" } : { type: "bot" };
    return afterWaitInPage(root.current, pause, () => send(next));
  }, [idle, pause, state.stamps.moment]);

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
        aria-label={say("Rule: {title}", { title: rulebook[id].title })}
        aria-expanded={openRule === id}
        onClick={() => toggleRule(id)}
      >
        {layout.thumb ? (
          <span data-mark="?" />
        ) : (
          say("Rule: {title}", { title: rulebook[id].title })
        )}
      </button>
    );

  // The seats wait until a whole move has been seen, or they would give it away.
  const seats = useRef(state.seats);
  const isSeen = !motion.moving || state.run || state.trail.beats.length < 2;
  if (isSeen && !reveal.isAboutToStart) seats.current = state.seats;

  const { swing, swings, barred } = swinging;
  const lands = swing && swing.hand !== "springing" && !barred;
  return {
    ...{ connection, state, motion, swinging, drawing, arcade, act, send, handlers, tableKeys },
    ...{ openRule, toggleRule, chip, replaying, replay, drafts, pointAt, layout, reveal },
    arranging,
    device: input.device,
    /** The choice in the Advice tab that is being pointed at, while it is still on offer. */
    pointed: connection.view.advice?.tab?.choices.find((each) => each.text === pointed?.text),
    /** Whether a hand has changed the table, so that what Python has said is of another. */
    inFlux: !!(swing?.degrees || arranging.pieces),
    seats: seats.current,
    refusal: refusal?.at === state.stamps.moment && !swinging.inHand() ? refusal : null,
    /** Each seat's segments to go, were the post in hand to be dropped. */
    ifDropped: lands && swings ? atDegree(swings[swing.hold].toGo, swing.degrees) : undefined,
  };
}
