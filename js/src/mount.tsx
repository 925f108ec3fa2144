// Puts a view into an element, on any host.
import { render } from "preact";
import { Board } from "./board/Board";
import { NotLive } from "./board/NotLive";
import { CardAlone } from "./cards/Card";
import { Speaking } from "./components/Speaking";
import { PlotAlone } from "./plots/Plot";
import { HandIns } from "./room/HandIns";
import { Connection } from "./transport/connection";
import type { Transport } from "./transport/transport";

/** Show a transport's view in an element. Returns the way to take it away. */
export function mount(element: HTMLElement, transport: Transport) {
  const connection = new Connection(transport);
  const { state, card, grid } = transport.view;
  element.classList.add("wu-host");
  render(
    <Speaking
      source={connection}
      watch={(watcher) => connection.watchView(watcher)}
      within={element}
    >
      {grid ? (
        <HandIns connection={connection} />
      ) : state ? (
        <Board connection={connection} />
      ) : card ? (
        <CardAlone connection={connection} />
      ) : (
        <PlotAlone connection={connection} />
      )}
      <NotLive connection={connection} />
    </Speaking>,
    element,
  );
  return () => {
    render(null, element);
    connection.close();
  };
}
