// The transport for a room in Jupyter.
// Its frames are messages, since a trait is saved with the notebook.
import type { RoomIntent } from "../../protocol";
import { RoomTransport } from "../roomTransport";
import type { Listener, Status } from "../transport";
import type { AnywidgetTransport, Model } from "./anywidgetTransport";

export class AnywidgetRoomTransport extends RoomTransport {
  constructor(
    private readonly model: Model,
    private readonly widget: AnywidgetTransport,
  ) {
    super();
    // The widget has words of its own, for when the room has not been heard from.
    this.view = { words: widget.view.words };
  }

  open(listener: Listener) {
    const receive = ({ frame }: { frame?: string }) =>
      frame && this.receive(JSON.parse(frame), listener);
    let status: Status = "well";
    const askForAll = () => status === "well" && this.model.send({ kind: "whole-view" });
    this.model.on("msg:custom", receive);
    const close = this.widget.open({
      onView() {},
      onReply() {},
      onStatus(now) {
        // A new kernel knows nothing of this widget.
        if (now === status || (status !== "well" && status !== "unreachable")) return;
        status = now;
        listener.onStatus(now);
        askForAll();
      },
    });
    askForAll();
    return () => {
      this.model.off("msg:custom", receive);
      close();
    };
  }

  send(id: string, intent: RoomIntent) {
    this.widget.send(id, intent);
  }

  loadBokeh(bundle: string) {
    return this.widget.loadBokeh(bundle);
  }
}
