// The bundle's entry: `mount` for any host, `render` for anywidget, and a room's own page.
import { render as paint } from "preact";
import { Board } from "./board/Board";
import { NotLive } from "./board/NotLive";
import { CardAlone } from "./cards/Card";
import { PlotAlone } from "./plots/Plot";
import { Teacher } from "./room/Teacher";
import { AnywidgetTransport, type Model } from "./transport/anywidget";
import { AnywidgetWire } from "./transport/anywidgetWire";
import { Connection } from "./transport/connection";
import { connect } from "./transport/jupyterModel";
import { RoomLink } from "./transport/roomLink";
import type { Transport } from "./transport/transport";

export { openRoomPage } from "./room/page";

/** Show a transport's view in an element. Returns the way to take it away. */
export function mount(element: HTMLElement, transport: Transport) {
  const connection = new Connection(transport);
  const { state, card } = transport.view;
  element.classList.add("wu-host");
  paint(
    <>
      {state && <Board connection={connection} />}
      {card && <CardAlone connection={connection} card={card} />}
      {!state && !card && <PlotAlone connection={connection} />}
      <NotLive connection={connection} />
    </>,
    element,
  );
  return () => {
    paint(null, element);
    connection.close();
  };
}

export async function render({ model, el }: { model: Model; el: HTMLElement }) {
  const transport = new AnywidgetTransport(model, await connect(model));
  if (!model.get("_is_room")) return mount(el, transport);
  const link = new RoomLink(new AnywidgetWire(model, transport));
  el.classList.add("wu-host");
  paint(<Teacher link={link} />, el);
  return () => {
    paint(null, el);
    link.close();
  };
}
