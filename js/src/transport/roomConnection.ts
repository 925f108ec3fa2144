// A page's connection to a room, and through it a transport for the board that is on show.
import type { Intent, Reply, RoomIntent, View } from "../protocol";
import { BaseConnection } from "./baseConnection";
import type { RoomScreen } from "./roomTransport";
import type { Listener, Status, Transport } from "./transport";

/** Milliseconds between previews, which keeps a drawn path within the room's rate limit. */
const PREVIEW_EVERY = 50;

export class RoomConnection extends BaseConnection<RoomScreen, RoomIntent> {
  /** A room's host always says when it has gone, so it is never thought "busy" or "silent". */
  declare health: Status;

  /** Nothing is sent again after an outage: the whole view comes, and shows what was played. */
  override ask(intent: RoomIntent): Promise<Reply> {
    if (this.health !== "well" || this.view.refused) return Promise.resolve({ stale: true });
    return super.ask(intent);
  }

  /** For the board that is on show now. Once another has come, this one's intents are stale. */
  boardTransport(): Transport {
    const screen = this.view.screen ?? "";
    let shown = this.view.board;
    let listener: Listener | undefined;
    let previewed = 0;
    const send = async (id: string, intent: Intent) => {
      const reply = await this.ask({ type: "on-board", screen, intent });
      listener?.onReply(id, reply);
    };
    return {
      get view() {
        return shown as View;
      },
      reportsStatus: true,
      explainsOutages: true,
      open: (given) => {
        listener = given;
        return this.watch(() => {
          given.onStatus(this.health);
          if (this.view.screen !== screen || this.view.board === shown) return;
          shown = this.view.board;
          given.onView();
        });
      },
      send(id, intent) {
        if (intent.type !== "preview") return void send(id, intent);
        const wait = Math.max(0, previewed + PREVIEW_EVERY - performance.now());
        previewed = performance.now() + wait;
        setTimeout(() => send(id, intent), wait);
      },
      loadBokeh: (bundle) => this.transport.loadBokeh(bundle),
    };
  }
}
