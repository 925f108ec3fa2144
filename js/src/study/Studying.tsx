// The usual layout: seats, table, a plot and the tools, with the side panel when it is needed.
import { useState } from "preact/hooks";
import { StudyNotices } from "../board/Notices";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { Live } from "../board/useBoard";
import { type Feed, Plot } from "../plots/Plot";
import type { Settings, State } from "../protocol";
import { Side } from "./Side";
import { Tools } from "./Tools";
import { UnsentNotes } from "./UnsentNotes";

export function sideWidth({ editor, annotated }: State, { plotsBeside }: Settings) {
  return plotsBeside ? 340 : editor?.panel || annotated || editor?.differs ? 270 : 0;
}

export function Studying({ live, present }: { live: Live; present(): void }) {
  const { connection, state, act, send, drafts, replaying, replay } = live;
  const settings = connection.view.settings;
  const side = sideWidth(state, settings);
  const [fine, setFine] = useState(false);
  const feed: Feed = {
    data: connection.view.sources,
    swing: live.swinging.swing,
    status: connection.view.advice?.plot,
    now: state.ahead ? state.plotted : null,
    waiting: live.motion.moving,
    onTap: (round) => act({ type: "jump", round }),
  };
  const plots = connection.view.plots.map((plot) => (
    <Plot key={plot.item.root_id} connection={connection} plot={plot} feed={feed} />
  ));
  const plotted = connection.view.advice?.review ? "wu-reviewing" : "";
  return (
    <>
      <div class={`wu-layout ${settings.plotsBeside || !plots.length ? "wu-plotless" : plotted}`}>
        <Seats
          seats={live.seats}
          bots={state.run ? [] : settings.bots}
          ifDropped={live.ifDropped}
          act={act}
        />
        <Stage live={live}>
          {!side && <StudyNotices state={state} act={act} />}
          <UnsentNotes live={live} />
        </Stage>
        <div class="wu-foot">
          {!settings.plotsBeside && plots}
          {state.editor && (
            <Tools
              editor={state.editor}
              {...{ state, replaying, replay, present, act }}
              fine={fine && state.editor.panel}
              saves={connection.health === "well" && !drafts.stuck.length}
            />
          )}
        </div>
      </div>
      {side > 0 && (
        <Side
          {...{ connection, act, send, drafts, fine, setFine }}
          pointAt={live.pointAt}
          width={side}
        >
          {settings.plotsBeside && plots}
        </Side>
      )}
    </>
  );
}
