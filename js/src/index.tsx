// The bundle's entry: `mount` for any host, `render` for anywidget, and a room's own page.
import { render as paint } from "preact";
import { Speaking } from "./components/Speaking";
import { mount } from "./mount";
import { Teacher } from "./room/Teacher";
import { AnywidgetTransport, type Model } from "./transport/anywidget";
import { AnywidgetWire } from "./transport/anywidgetWire";
import { connect } from "./transport/jupyterModel";
import { RoomLink } from "./transport/roomLink";

export { openRoomPage } from "./room/page";
export { mount };

export async function render({ model, el }: { model: Model; el: HTMLElement }) {
  const transport = new AnywidgetTransport(model, await connect(model));
  if (!model.get("_is_room")) return mount(el, transport);
  const link = new RoomLink(new AnywidgetWire(model, transport));
  // The widget has words of its own, for when the room has not been heard from.
  const source = {
    get view() {
      return link.view.words ? link.view : transport.view;
    },
  };
  el.classList.add("wu-host");
  paint(
    <Speaking source={source} watch={(watcher) => link.watch(watcher)} within={el}>
      <Teacher link={link} />
    </Speaking>,
    el,
  );
  return () => {
    paint(null, el);
    link.close();
  };
}
