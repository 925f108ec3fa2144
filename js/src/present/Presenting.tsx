// The layout for a projector: the dice, the table, the note and one plot.

import { StudyNotices } from "../board/Notices";
import { Seats } from "../board/Seats";
import { Stage } from "../board/Stage";
import type { Size } from "../board/size";
import type { Live } from "../board/useBoard";
import { Icon } from "../components/Icon";
import { Prose } from "../components/Prose";
import { Scrolls } from "../components/Scrolls";
import { Plot } from "../plots/Plot";
import type { Way } from "../protocol";
import type { FullScreen } from "./useFullScreen";

/** In pixels: 24 on a screen of 1280 by 720. Everything else is measured in it. */
export const typeSize = ({ width, height }: Size) =>
  Math.max(11, Math.round(24 * Math.min(width / 1280, height / 720)));

interface Props {
  live: Live;
  type: number;
  screen: FullScreen;
}

export function Presenting({ live, type, screen }: Props) {
  const { connection, state, act, send } = live;
  const note = connection.view.note?.html ?? "";
  const [plot] = connection.view.plots;
  const feed = {
    data: connection.view.sources,
    swing: live.swinging.swing,
    status: connection.view.advice?.plot,
    now: null,
    waiting: live.motion.moving,
    onTap() {},
    type: Math.round(0.75 * type),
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
    <div class="wu-layout" data-seats={state.seats.length}>
      <Seats seats={live.seats} bots={[]} ifDropped={live.ifDropped} act={act} send={send} />
      <Stage live={live} magnified={type / 17}>
        <StudyNotices state={state} act={act} />
      </Stage>
      <aside class="wu-aside">
        <Scrolls kind="wu-reading">
          {state.title && <strong class="wu-title">{state.title}</strong>}
          <Prose html={note} live />
        </Scrolls>
        {plot && <Plot key={plot.item.root_id} connection={connection} plot={plot} feed={feed} />}
        <nav class="wu-lectern" aria-label="Presenting">
          {page("back", "Back (Page Up)", "M10 4L6 8l4 4")}
          {page("forward", "Forward (Page Down)", "M6 4l4 4-4 4")}
          {screen.offered && tool("Full screen", screen.enter)}
          {tool("New class", () => act({ type: "new-class" }))}
          {tool("Stop presenting", () => act({ type: "mode", mode: "play" }))}
        </nav>
      </aside>
    </div>
  );
}
