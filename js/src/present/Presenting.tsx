// The layout for a projector: the dice, the table, the note and one plot.

import { StudyNotices } from "../board/Notices";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { Live } from "../board/useBoard";
import { Icon } from "../components/Icon";
import { Plot } from "../plots/Plot";
import type { Way } from "../protocol";
import { Reading } from "../study/Reading";
import { useSay } from "../words";
import type { FullScreen } from "./useFullScreen";

export function Presenting({ live, screen }: { live: Live; screen: FullScreen }) {
  const say = useSay();
  const { connection, state, act, send, fit } = live;
  const [plot] = connection.view.plots;
  const { inRoom } = connection.view.settings;
  const feed = {
    data: connection.view.sources,
    swing: live.swinging.swing,
    status: connection.view.advice?.plot,
    now: null,
    waiting: live.motion.moving,
    onTap() {},
    type: fit.type && Math.round(0.75 * fit.type),
  };
  const tool = (text: string, onClick: () => unknown) => (
    <button type="button" onClick={onClick}>
      {text}
    </button>
  );
  const page = (way: Way, name: string, d: string) => (
    <button type="button" aria-label={name} title={name} onClick={() => act({ type: "walk", way })}>
      <Icon d={d} />
    </button>
  );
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
      {(state.annotated || state.title) && <Reading connection={connection} title="after" />}
      {plot && <Plot key={plot.item.root_id} connection={connection} plot={plot} feed={feed} />}
      <nav class="wu-lectern" aria-label={say("Presenting")} hidden={!state.editor}>
        {page("back", say("Back (Page Up)"), "M10 4L6 8l4 4")}
        {page("forward", say("Forward (Page Down)"), "M6 4l4 4-4 4")}
        {screen.offered && tool(say("Full screen"), screen.enter)}
        {!inRoom && tool(say("New class"), () => act({ type: "new-class" }))}
        {!inRoom && tool(say("Stop presenting"), () => act({ type: "mode", mode: "play" }))}
      </nav>
    </div>
  );
}
