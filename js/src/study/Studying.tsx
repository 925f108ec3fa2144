// The usual layout: seats, table, a plot and the tools, with the side panel when it is needed.
import { useState } from "preact/hooks";
import { StudyNotices } from "../panels/Notices";
import { type Feed, Plot } from "../panels/Plot";
import { Seats } from "../panels/Seats";
import { Stage } from "../Stage";
import type { Fixed, State } from "../state";
import type { Live } from "../useBoard";
import { Side } from "./Side";
import { Tools } from "./Tools";
import { UnsentNotes } from "./UnsentNotes";

export function sideWidth({ panel, annotated, differs }: State, { plotsBeside }: Fixed) {
  return plotsBeside ? 340 : panel || annotated || differs !== null ? 270 : 0;
}

export function Studying({ live, present }: { live: Live; present(): void }) {
  const { model, link, state, act, send, drafts, replaying, replay } = live;
  const fixed = model.get("_fixed");
  const side = sideWidth(state, fixed);
  const [fine, setFine] = useState(false);
  const feed: Feed = {
    data: model.get("_sources"),
    swing: live.swinging.swing,
    status: model.get("_advice").plot,
    now: state.ahead ? state.plotted : null,
    waiting: live.motion.moving,
    onTap: (round) => act({ type: "jump", round }),
  };
  const plots = model
    .get("_plots")
    .map((plot) => <Plot key={plot.item.root_id} link={link} plot={plot} feed={feed} />);
  return (
    <>
      <div class={fixed.plotsBeside || !plots.length ? "wu-layout wu-plotless" : "wu-layout"}>
        <Seats
          seats={live.seats}
          bots={state.run ? [] : fixed.bots}
          ifDropped={live.ifDropped}
          act={act}
        />
        <Stage live={live}>
          {!side && <StudyNotices state={state} act={act} />}
          <UnsentNotes live={live} />
        </Stage>
        <div class="wu-foot">
          {!fixed.plotsBeside && plots}
          <Tools
            {...{ state, replaying, replay, present, act }}
            fine={fine && state.panel}
            saves={link.health === "well" && !drafts.stuck.length}
          />
        </div>
      </div>
      {side > 0 && (
        <Side {...{ model, link, act, send, drafts, fine, setFine }} width={side}>
          {fixed.plotsBeside && plots}
        </Side>
      )}
    </>
  );
}
