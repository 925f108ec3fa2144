// A room's frames in Jupyter. They are messages, since a trait would be saved with the notebook.
import type { Intent, RoomIntent } from "../protocol";
import type { AnywidgetTransport, Model } from "./anywidget";
import type { Status } from "./transport";
import type { Frame, Wire } from "./wire";

export class AnywidgetWire implements Wire {
  constructor(
    private readonly model: Model,
    private readonly kernel: AnywidgetTransport,
  ) {}

  open(hear: (frame: Frame) => void, report: (status: Status) => void) {
    const receive = ({ frame }: { frame?: string }) => frame && hear(JSON.parse(frame));
    let status: Status = "well";
    const askForAll = () => status === "well" && this.model.send({ kind: "whole-view" });
    this.model.on("msg:custom", receive);
    const close = this.kernel.open({
      onView() {},
      onReply() {},
      onStatus(now) {
        // A new kernel knows nothing of this widget.
        if (now === status || (status !== "well" && status !== "unreachable")) return;
        status = now;
        report(now);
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
    this.kernel.send(id, intent as unknown as Intent);
  }

  loadBokeh(bundle: string) {
    return this.kernel.loadBokeh(bundle);
  }
}
