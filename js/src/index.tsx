// The bundle's entry: `mount` for any host, `render` for anywidget, and a room's own page.
import { mount, show } from "./mount";
import { Teacher } from "./room/teacher/Teacher";
import { AnywidgetRoomTransport } from "./transport/jupyter/anywidgetRoomTransport";
import { AnywidgetTransport, type Model } from "./transport/jupyter/anywidgetTransport";
import { connect } from "./transport/jupyter/jupyterModel";
import { RoomConnection } from "./transport/roomConnection";

export { openRoomPage } from "./room/page";
export { mount };

export async function render({ model, el }: { model: Model; el: HTMLElement }) {
  const transport = new AnywidgetTransport(model, await connect(model));
  if (!model.get("_is_room")) return mount(el, transport);
  const room = new RoomConnection(new AnywidgetRoomTransport(model, transport));
  return show(el, room, <Teacher room={room} />);
}
