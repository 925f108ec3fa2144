// All that the page needs from a host: a view to paint, and a way to send intents.
import type { Intent, Reply, View } from "../protocol";

/** How the line to Python is. "static" is a page that has none, such as a published notebook. */
export type Status = "well" | "unreachable" | "restarted" | "dead" | "static";

export interface Listener {
  onView(): void;
  /** An intent may be answered twice, if an observer fails after it has been carried out. */
  onReply(id: string, reply: Reply): void;
  onStatus(status: Status): void;
}

/** One host's way of carrying views and intents. They are a board's, unless the types say not. */
export interface Transport<Shown = View, Asked = Intent> {
  /** The latest view. A part that has not changed is the same object as before. */
  readonly view: Shown;
  /** Whether the host says when Python has gone. If not, a late answer is all there is to go by. */
  readonly reportsStatus: boolean;
  /** Whether the page says so by itself when the line is down, so that the board need not. */
  readonly explainsOutages?: boolean;
  /** Whether the page has its own button for the study file, so that Share need not. */
  readonly offersStudyFile?: boolean;
  /** Begin listening. Returns the way to close the transport. */
  open(listener: Listener): () => void;
  /** The view that an intent brings about arrives before its reply is acted on. */
  send(id: string, intent: Asked): void;
  /** The source of one bundle of BokehJS. */
  loadBokeh(bundle: string): Promise<BlobPart>;
}
