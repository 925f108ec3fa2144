// The usual layout: seats, table, a plot and the tools, with the side panel when it is needed.
import { useState } from "preact/hooks";
import { StudyNotices } from "../board/Notices";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { Live } from "../board/useBoard";
import { type Feed, Plot } from "../plots/Plot";
import { useSay } from "../words";
import { Reading } from "./Reading";
import { Side } from "./Side";
import { Tools } from "./Tools";
import { UnsentNotes } from "./UnsentNotes";

/** The least heights of our plots and of a user's own, as in `side.css`. */
const [OURS, THEIRS] = [170, 230];

export function Studying({ live, present }: { live: Live; present(): void }) {
  const say = useSay();
  const { connection, state, act, drafts, replaying, replay, fit } = live;
  const { settings, plots } = connection.view;
  const [fine, setFine] = useState(false);
  const feed: Feed = {
    data: connection.view.sources,
    swing: live.swinging.swing,
    status: connection.view.advice?.plot,
    now: state.ahead ? state.plotted : null,
    waiting: live.motion.moving,
    onTap: (round) => act({ type: "jump", round }),
  };
  const panes = plots.map((plot, k) => ({
    name: plot.name || say("Plot {number}", { number: k + 1 }),
    needs: plot.ours ? OURS : THEIRS,
    body: <Plot key={plot.item.root_id} connection={connection} plot={plot} feed={feed} />,
  }));
  return (
    <>
      <div class="wu-layout">
        {fit.noteAbove && state.annotated && <Reading connection={connection} title="after" />}
        <Seats
          seats={live.seats}
          bots={state.run ? [] : settings.bots}
          ifDropped={live.ifDropped}
          act={act}
        />
        <Stage live={live}>
          {fit.side !== "beside" && <StudyNotices state={state} act={act} />}
          <UnsentNotes live={live} />
        </Stage>
        {!fit.plotsAside && panes.map(({ body }) => body)}
        {state.editor && (
          <Tools
            editor={state.editor}
            {...{ state, replaying, replay, present, act }}
            hasEarlier={!!connection.view.earlier}
            fine={fine && state.editor.panel}
            saves={connection.health === "well" && !drafts.stuck.length}
          />
        )}
      </div>
      {fit.side !== "none" && (
        <Side {...{ live, fine, setFine }} plots={fit.plotsAside ? panes : []} />
      )}
    </>
  );
}
