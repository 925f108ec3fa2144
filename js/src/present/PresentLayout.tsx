// The layout for a projector: the dice, the table, the note and one plot.

import { StudyNotices } from "../board/Notices";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { LiveBoard } from "../board/useBoard";
import type { FullScreen } from "../board/useFullScreen";
import { bareButton, iconButton } from "../components/buttons";
import { boardFeed } from "../plots/feed";
import { PayoffsPane } from "../plots/PayoffTable";
import { Plot, plotKey } from "../plots/Plot";
import type { Way } from "../protocol";
import { NoteView } from "../study/notes/NoteView";
import { useSay } from "../words";

export function PresentLayout({ live, screen }: { live: LiveBoard; screen: FullScreen }) {
  const say = useSay();
  const { connection, state, act, send, layout } = live;
  const [plot] = connection.view.plots;
  const { settings, advice, payoffs } = connection.view;
  const { inRoom, canAdvise } = settings;
  const feed = {
    ...boardFeed(live),
    type: layout.type && Math.round(0.75 * layout.type),
  };
  const walk = (way: Way) => () => act({ type: "walk", way });
  return (
    <div class="wu-layout">
      <Seats
        seats={live.seats}
        bots={[]}
        ifDropped={live.ifDropped}
        act={act}
        send={state.editor ? send : undefined}
      />
      <Stage live={live}>
        <StudyNotices state={state} act={act} />
      </Stage>
      {(state.annotated || state.title) && <NoteView connection={connection} title="after" />}
      {payoffs?.place === 0 ? (
        <PayoffsPane payoffs={payoffs} inFlux={live.inFlux} />
      ) : (
        plot && <Plot key={plotKey(plot)} connection={connection} plot={plot} feed={feed} />
      )}
      <nav class="wu-lectern" aria-label={say("Presenting")} hidden={!state.editor}>
        {iconButton(say("Back (Page Up)"), "left", walk("back"))}
        {iconButton(say("Forward (Page Down)"), "right", walk("forward"))}
        {canAdvise &&
          !state.run &&
          bareButton(say("Chances"), () => act({ type: "project-chances", on: !advice?.bar }), {
            "aria-pressed": !!advice?.bar,
          })}
        {screen.offered && bareButton(say("Full screen"), screen.enter)}
        {!inRoom && bareButton(say("New class"), () => act({ type: "new-class" }))}
        {!inRoom && bareButton(say("Stop presenting"), () => act({ type: "mode", mode: "play" }))}
      </nav>
    </div>
  );
}
