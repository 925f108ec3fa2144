// A board or a plot inside a room's page, which gives it all the room that is left.
import { Board } from "../board/Board";
import { Caption, Plot } from "../plots/Plot";
import type { EmbeddedPlot } from "../protocol";
import type { RoomLink } from "../transport/roomLink";
import { useConnection } from "./useLink";

export const FramedBoard = ({ link }: { link: RoomLink }) =>
  link.view.screen ? (
    <div class="wu-frame">
      <OneBoard key={link.view.screen} link={link} />
    </div>
  ) : null;

const OneBoard = ({ link }: { link: RoomLink }) => <Board connection={useConnection(link)} />;

export function FramedPlot(props: { link: RoomLink; plot: EmbeddedPlot; type: number }) {
  const { link, plot, type } = props;
  const feed = { data: NO_DATA, now: null, waiting: false, onTap() {}, type };
  return (
    <div class="wu-charted">
      <Plot key={plot.item.root_id} connection={useConnection(link)} plot={plot} feed={feed} />
      <Caption lines={plot.caption.split("\n")} />
    </div>
  );
}

const NO_DATA = {};
