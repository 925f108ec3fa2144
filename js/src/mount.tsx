// Puts a view into an element, on any host.
import { type ComponentChildren, render } from "preact";
import { Board } from "./board/Board";
import { NotLive } from "./board/NotLive";
import { CardAlone } from "./cards/Card";
import { WordsProvider } from "./components/WordsProvider";
import { PlotAlone } from "./plots/PlotAlone";
import { HandIns } from "./room/HandIns";
import { Connection } from "./transport/connection";
import type { RoomConnection } from "./transport/roomConnection";
import type { Transport } from "./transport/transport";

/** Draw a screen in its connection's language. Returns the way to take both away. */
export function show(
  element: HTMLElement,
  connection: Connection | RoomConnection,
  screen: ComponentChildren,
) {
  element.classList.add("wu-host");
  render(
    <WordsProvider source={connection} within={element}>
      {screen}
    </WordsProvider>,
    element,
  );
  return () => {
    render(null, element);
    connection.close();
  };
}

/** Show a transport's view in an element. Returns the way to take it away. */
export function mount(element: HTMLElement, transport: Transport) {
  const connection = new Connection(transport);
  const { state, card, grid } = transport.view;
  const Screen = grid ? HandIns : state ? Board : card ? CardAlone : PlotAlone;
  return show(
    element,
    connection,
    <>
      <Screen connection={connection} />
      <NotLive connection={connection} />
    </>,
  );
}
