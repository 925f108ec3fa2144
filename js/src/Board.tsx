// The whole board: lays the parts out, and routes keys and refusals.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { everyFrame, prefersStillness } from "./animation";
import { wrapped } from "./geometry";
import { command, isArrow, keeps } from "./keys";
import type { Link } from "./link";
import { Looks } from "./looks";
import { listen, type Model } from "./model";
import { Bar } from "./panels/Bar";
import { Caption } from "./panels/Caption";
import { Celebration, KernelNotice, Refusal, RuleCard } from "./panels/Notices";
import { Plot } from "./panels/Plot";
import { Seats } from "./panels/Seats";
import { fitting, useSize } from "./size";
import type { Intent, Sentence } from "./state";
import { Motion } from "./table/motion";
import { Table } from "./table/Table";
import { useSwing } from "./table/useSwing";

export function Board({ model, link }: { model: Model; link: Link }) {
  const root = useRef<HTMLDivElement>(null);
  const motion = useMotion(model, link);
  const [fixed, state, rulebook] = [
    model.get("_fixed"),
    model.get("_state"),
    model.get("_rulebook"),
  ];
  const { offer } = state;
  const { width } = useSize(root);
  const [refusal, setRefusal] = useState<(Sentence & { at: string }) | null>(null);
  const [openRule, setOpenRule] = useState("");
  const swinging = useSwing(state, motion, act);
  const pressedIn = useRef("");

  // The control that was used is about to vanish, and the keys must not go with it.
  const focus = () => root.current?.focus({ preventScroll: true });

  const refuse = (why: Sentence) => setRefusal({ ...why, at: model.get("_state").at });
  link.onError = (error) => refuse({ text: `Something went wrong in Python. ${error}`, rule: "" });

  function act(intent: Intent) {
    const reply = send(intent);
    focus();
    setOpenRule("");
    return reply;
  }

  async function send(intent: Intent) {
    const reply = await link.send(intent);
    if (reply.refusal) refuse(reply.refusal);
    else if (!reply.stale && !reply.error) setRefusal(null);
    return reply;
  }

  // The view sets the bots' pace, so they wait for the last move to be seen.
  const botPause =
    offer.kind === "bot" && !motion.moving && !openRule && link.health === "well" ? offer.pause : 0;
  useEffect(() => {
    if (!botPause) return;
    const timer = setTimeout(() => send({ type: "bot" }), botPause);
    return () => clearTimeout(timer);
  }, [botPause, state.at]);

  function onKeyDown(event: KeyboardEvent) {
    if (!keeps(event)) return;
    event.stopPropagation();
    const { target, key } = event;
    const presses = target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
    if (presses || target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const now = model.get("_state");
    // A held arrow keeps steering, but never into the next player's turn.
    if (event.repeat && !(isArrow(key) && pressedIn.current === now.turn)) return;
    pressedIn.current = now.turn;
    const asked = command(event, now.offer, swinging.inHand() !== null);
    if (!asked) return;
    focus();
    if ("send" in asked) void act(asked.send);
    else if ("pickUp" in asked) swinging.pickUp(asked.pickUp);
    else if ("nudge" in asked) swinging.nudge(asked.nudge, asked.by);
    else if ("swing" in asked) void swinging.drop();
    else {
      swinging.putBack();
      setOpenRule("");
      setRefusal(null);
    }
  }

  function toggleRule(id: string) {
    if (openRule === id) focus();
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

  const { swing } = swinging;
  const ifDropped =
    offer.kind === "pivot" && swing && swing.hand !== "springing"
      ? offer.swings[swing.hold].toGo[wrapped(swing.degrees)]
      : undefined;
  const rule = rulebook[openRule];

  return (
    <Looks.Provider value={fixed.looks}>
      <div
        ref={root}
        class={`wormup ${fitting(width, state.seats.length)}`}
        role="application"
        aria-label="Worm Up! board"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself
        tabIndex={0}
        data-at={state.at}
        data-health={link.health}
        onKeyDown={onKeyDown}
        // JupyterLab would hand the focus to the cell.
        onMouseDown={(event) => event.stopPropagation()}
      >
        <div class="wu-layout">
          <Seats seats={state.seats} bots={fixed.bots} ifDropped={ifDropped} act={act} />
          <div class="wu-stage">
            <Table link={link} state={state} motion={motion} swinging={swinging} act={act} />
            <Caption state={state} openRule={toggleRule} />
            {offer.kind === "over" && offer.colour && !motion.moving && (
              <Celebration
                offer={offer}
                colours={Object.values(fixed.looks).map((look) => look.fill)}
              />
            )}
            <div class="wu-notices">
              {rule && <RuleCard rule={rule} close={() => toggleRule(openRule)} />}
              {refusal?.at === state.at && !swinging.inHand() && (
                <Refusal text={refusal.text} chip={chip(refusal.rule)} />
              )}
              <KernelNotice health={link.health} />
            </div>
          </div>
          <Bar state={state} swinging={swinging} chip={chip(offer.rule)} act={act} />
          <Plot link={link} item={fixed.plot} race={model.get("_race")} waiting={motion.moving} />
        </div>
      </div>
    </Looks.Provider>
  );
}

/** Repaints the board when Python speaks, and at every frame while pieces are moving. */
function useMotion(model: Model, link: Link) {
  const motion = useMemo(() => new Motion(model.get("_state")), [model]);
  const [, setPaints] = useState(0);
  const repaint = () => setPaints((count) => count + 1);

  useLayoutEffect(() => {
    link.onHealth = repaint;
    return listen(model, "change:_state", () => {
      motion.show(model.get("_state"), !prefersStillness());
      repaint();
    });
  }, [model, link, motion]);

  useLayoutEffect(() => {
    if (!motion.moving) return;
    return everyFrame((elapsed) => {
      motion.advance(elapsed);
      repaint();
      return true;
    });
  }, [motion, motion.moving]);
  return motion;
}
