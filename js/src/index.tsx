// The bundle's entry: `mount` for any host, and `render` for anywidget.
import { render as paint } from "preact";
import { Board } from "./board/Board";
import { NotLive } from "./board/NotLive";
import { CardAlone } from "./cards/Card";
import { PlotAlone } from "./plots/Plot";
import { AnywidgetTransport, type Model } from "./transport/anywidget";
import { Connection } from "./transport/connection";
import { connect } from "./transport/jupyterModel";
import type { Transport } from "./transport/transport";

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
  return mount(el, new AnywidgetTransport(model, await connect(model)));
}
