// The whole board: lays the parts out, and routes intents and refusals.
import { useEffect, useRef, useState } from "preact/hooks";
import { wrapped } from "./geometry";
import type { Link } from "./link";
import { Looks } from "./looks";
import type { Model } from "./model";
import { Bar } from "./panels/Bar";
import { Caption } from "./panels/Caption";
import { Celebration, KernelNotice, Refusal, RuleCard, StudyNotices } from "./panels/Notices";
import { type Feed, Plot } from "./panels/Plot";
import { Seats } from "./panels/Seats";
import { fitting, useSize } from "./size";
import type { Intent, Sentence } from "./state";
import { Side } from "./study/Side";
import { Tools } from "./study/Tools";
import { Table } from "./table/Table";
import { useDrawing } from "./table/useDrawing";
import { useMotion } from "./table/useMotion";
import { useSwing } from "./table/useSwing";
import { useKeys } from "./useKeys";

/** Milliseconds between the moments of a replay. */
const REPLAY = 1100;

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
  const [replaying, setReplaying] = useState(false);
  const swinging = useSwing(link, state, motion, act);
  const drawing = useDrawing(state, act);
  const onKeyDown = useKeys(model, swinging, act, () => {
    setOpenRule("");
    setRefusal(null);
  });

  // The control that was used is about to vanish, and the keys must not go with it.
  const focus = () => root.current?.focus({ preventScroll: true });

  const refuse = (why: Sentence) => setRefusal({ ...why, at: model.get("_state").at });
  link.onError = (error) => refuse({ text: `Something went wrong in Python. ${error}`, rule: "" });

  /** What a person does. `send` is the same, but leaves the focus and a replay alone. */
  function act(intent: Intent) {
    const reply = send(intent);
    focus();
    setOpenRule("");
    setReplaying(false);
    return reply;
  }

  async function send(intent: Intent) {
    const reply = await link.send(intent);
    if (reply.refusal) refuse(reply.refusal);
    else if (!reply.stale && !reply.error) setRefusal(null);
    return reply;
  }

  // The view sets the pace of bots and replays, so each waits for the last move to be seen.
  const idle = !motion.moving && !openRule && !swinging.swing && link.health === "well";
  const pause = replaying ? REPLAY : offer.kind === "bot" ? offer.pause : 0;
  useEffect(() => {
    if (replaying && !state.ahead) return setReplaying(false);
    if (!idle || !pause) return;
    const next: Intent = replaying ? { type: "walk", way: "forward" } : { type: "bot" };
    const timer = setTimeout(() => send(next), pause);
    return () => clearTimeout(timer);
  }, [idle, pause, state.at]);

  function replay() {
    const way = state.ahead ? "forward" : "first";
    if (replaying) setReplaying(false);
    else void act({ type: "walk", way }).then(() => setReplaying(true));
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

  const { swing, swings, barred } = swinging;
  const lands = swing && swing.hand !== "springing" && !barred;
  const ifDropped = lands
    ? swings?.[swing.hold].toGo.findLast(([from]) => from <= wrapped(swing.degrees))?.[1]
    : undefined;
  const rule = rulebook[openRule];
  const feed: Feed = {
    data: model.get("_race"),
    now: state.ahead ? state.plotted : null,
    waiting: motion.moving,
    onTap: (round) => act({ type: "jump", round }),
  };
  const plots = model
    .get("_plots")
    .map((plot) => <Plot key={plot.item.root_id} link={link} plot={plot} feed={feed} />);
  const sided = state.panel || state.annotated || state.differs !== null || fixed.plotsBeside;
  // The same widths as in side.css.
  const side = sided ? (fixed.plotsBeside ? 340 : 270) : 0;

  return (
    <Looks.Provider value={fixed.looks}>
      <div
        ref={root}
        class={`wormup ${fitting(width, side, state.seats.length)}`}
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
        <div class={fixed.plotsBeside ? "wu-layout wu-plotless" : "wu-layout"}>
          <Seats seats={state.seats} bots={fixed.bots} ifDropped={ifDropped} act={act} />
          <div class="wu-stage">
            <Table
              link={link}
              state={state}
              motion={motion}
              swinging={swinging}
              drawing={drawing}
              act={act}
            />
            <Caption state={state} openRule={toggleRule} />
            {offer.kind === "over" &&
              offer.colour &&
              !motion.moving &&
              !state.notice &&
              !state.differs && (
                <Celebration
                  offer={offer}
                  colours={Object.values(fixed.looks).map((look) => look.fill)}
                />
              )}
            <div class="wu-notices">
              {!sided && <StudyNotices state={state} act={act} />}
              {rule && <RuleCard rule={rule} close={() => toggleRule(openRule)} />}
              {refusal?.at === state.at && !swinging.inHand() ? (
                <Refusal text={refusal.text} chip={chip(refusal.rule)} />
              ) : (
                offer.kind === "setup" && offer.fault && <Refusal text={offer.fault} chip={null} />
              )}
              <KernelNotice health={link.health} />
            </div>
          </div>
          <Bar
            state={state}
            swinging={swinging}
            drawing={drawing}
            moving={motion.moving}
            chip={chip(offer.rule)}
            act={act}
          />
          <div class="wu-foot">
            {!fixed.plotsBeside && plots}
            <Tools state={state} replaying={replaying} replay={replay} act={act} />
          </div>
        </div>
        {sided && (
          <Side model={model} link={link} act={act} send={send}>
            {fixed.plotsBeside && plots}
          </Side>
        )}
      </div>
    </Looks.Provider>
  );
}
