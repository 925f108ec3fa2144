// The usual layout: seats, table, a plot and the tools, with the side panel when it is needed.

import { useState } from "preact/hooks";
import { StudyNotices } from "../board/Notices";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { LiveBoard } from "../board/useBoard";
import { boardFeed } from "../plots/feed";
import { PayoffsPane } from "../plots/PayoffTable";
import { type Feed, Plot, plotKey } from "../plots/Plot";
import { useSay } from "../words";
import { NoteView } from "./notes/NoteView";
import { UnsentNotes } from "./notes/UnsentNotes";
import { SidePanel } from "./SidePanel";
import { Tools } from "./Tools";

/** The least heights of our plots, of a user's own and of the payoffs, as in `side.css`. */
const [OURS, THEIRS, PAYOFFS] = [170, 230, 250];

export function StudyLayout({ live, present }: { live: LiveBoard; present(): void }) {
  const say = useSay();
  const { connection, state, act, layout } = live;
  const { settings, plots, payoffs } = connection.view;
  const [fine, setFine] = useState(false);
  const feed: Feed = {
    ...boardFeed(live),
    now: state.ahead ? state.plotted : null,
    onRound: (round) => act({ type: "jump", round }),
  };
  const panes = plots.map((plot, k) => ({
    name: plot.name || say("Plot {number}", { number: k + 1 }),
    needs: plot.ours ? OURS : THEIRS,
    body: <Plot key={plotKey(plot, k)} connection={connection} plot={plot} feed={feed} />,
  }));
  if (payoffs) {
    const body = <PayoffsPane key="payoffs" payoffs={payoffs} inFlux={live.inFlux} />;
    panes.splice(payoffs.place, 0, { name: say("Payoffs"), needs: PAYOFFS, body });
  }
  return (
    <>
      <div class="wu-layout" style={layout.enlarged}>
        {layout.noteAbove && state.annotated && <NoteView connection={connection} title="after" />}
        <Seats
          seats={live.seats}
          bots={state.run ? [] : settings.bots}
          levels={settings.levels}
          ifDropped={live.ifDropped}
          act={act}
        />
        <Stage live={live}>
          {layout.side !== "beside" && <StudyNotices state={state} act={act} />}
          <UnsentNotes live={live} />
        </Stage>
        {!layout.plotsAside && panes.map(({ body }) => body)}
        {state.editor && (
          <Tools {...{ live, present }} editor={state.editor} fine={fine && state.editor.panel} />
        )}
      </div>
      {layout.side !== "none" && (
        <SidePanel {...{ live, fine, setFine }} plots={layout.plotsAside ? panes : []} />
      )}
    </>
  );
}
