// What both of a room's transports do: they put its view together from the frames that it sends.
import type { Reply, RoomIntent, RoomView, View } from "../protocol";
import type { Listener, Transport } from "./transport";

/** Why the room has hung up. A page that is `waiting` for its class keeps trying. */
interface Refused {
  kind: "wrong" | "waiting" | "fast" | "unreadable" | "replaced" | "closed";
  text: string;
}

type RoomParts = Partial<Omit<RoomView, "board">>;

/** The parts of the view and of its board that have changed. A heartbeat has nothing. */
export interface RoomFrame {
  view?: RoomParts;
  board?: Partial<View>;
  replies?: [string, Reply][];
  refused?: Refused;
}

/** The room's own parts, so far as they have come, and the view of the board that is on show. */
export type RoomScreen = RoomParts & { board?: Partial<View>; refused?: Refused };

export abstract class RoomTransport implements Transport<RoomScreen, RoomIntent> {
  view: RoomScreen = {};
  readonly reportsStatus = true;

  /** Each connection to the room brings the whole view. */
  abstract open(listener: Listener): () => void;
  abstract send(id: string, intent: RoomIntent): void;
  abstract loadBokeh(bundle: string): Promise<BlobPart>;

  protected receive({ view, board, replies = [], refused }: RoomFrame, listener: Listener) {
    const now: RoomScreen = { ...this.view, ...view };
    if (now.screen !== this.view.screen) now.board = {};
    if (board) now.board = { ...now.board, ...board };
    if (view || refused) now.refused = refused;
    this.view = now;
    listener.onView();
    for (const [id, reply] of replies) listener.onReply(id, reply);
  }
}
