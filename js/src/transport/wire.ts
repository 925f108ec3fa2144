// What a room's page needs from its host: frames in, and messages out.
import type { Reply, RoomIntent, RoomView, View } from "../protocol";
import type { Status } from "./transport";

/** Why the room has hung up. A page that is `waiting` for its class keeps trying. */
export interface Refused {
  kind: "wrong" | "waiting" | "fast" | "unreadable" | "replaced" | "closed";
  text: string;
}

/** The parts of the view and of its board that have changed. A heartbeat has nothing. */
export interface Frame {
  view?: Partial<RoomView>;
  board?: Partial<View>;
  replies?: [string, Reply][];
  refused?: Refused;
}

export interface Wire {
  /** Begin listening. Returns the way to close the wire. Each connection brings the whole view. */
  open(hear: (frame: Frame) => void, report: (status: Status) => void): () => void;
  send(id: string, intent: RoomIntent): void;
  loadBokeh(bundle: string): Promise<BlobPart>;
}
