// A board or a plot inside a room's page, which gives it all the room that is left.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { Board } from "../board/Board";
import { Plot } from "../plots/Plot";
import { PlotCaption } from "../plots/PlotAlone";
import type { EmbeddedPlot } from "../protocol";
import { Connection } from "../transport/connection";
import type { RoomConnection } from "../transport/roomConnection";

/** A connection for the board that is on show, or for a plot. */
function useConnection(room: RoomConnection) {
  const connection = useMemo(() => new Connection(room.boardTransport()), [room]);
  useLayoutEffect(() => () => connection.close(), [connection]);
  return connection;
}

export const FramedBoard = ({ room }: { room: RoomConnection }) =>
  room.view.screen ? (
    <div class="wu-frame">
      <OneBoard key={room.view.screen} room={room} />
    </div>
  ) : null;

const OneBoard = ({ room }: { room: RoomConnection }) => <Board connection={useConnection(room)} />;

export function FramedPlot(props: { room: RoomConnection; plot: EmbeddedPlot; type: number }) {
  const { room, plot, type } = props;
  const feed = { data: NO_DATA, type };
  return (
    <div class="wu-charted">
      <Plot key={plot.item.root_id} connection={useConnection(room)} plot={plot} feed={feed} />
      <PlotCaption text={plot.caption} />
    </div>
  );
}

const NO_DATA = {};
