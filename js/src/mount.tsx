// Puts a view into an element, on any host.
import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Board } from "./board/Board";
import { NotLive } from "./board/NotLive";
import { CardAlone } from "./cards/Card";
import { Home } from "./components/home";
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

/** A lesson's results may take a board's place. */
function Screen({ connection }: { connection: Connection }) {
  const [hasGrid, setHasGrid] = useState(!!connection.view.grid);
  useLayoutEffect(() => connection.watch(() => setHasGrid(!!connection.view.grid)), [connection]);
  const { state, card } = connection.view;
  const Shown = hasGrid ? HandIns : state ? Board : card ? CardAlone : PlotAlone;
  return <Shown connection={connection} />;
}

/** Show a transport's view in an element. Returns the way to take it away. An app gives its `home`. */
export function mount(element: HTMLElement, transport: Transport, home?: () => void) {
  const connection = new Connection(transport);
  return show(
    element,
    connection,
    <Home.Provider value={home}>
      <Screen connection={connection} />
      <NotLive connection={connection} />
    </Home.Provider>,
  );
}
