import { useLayoutEffect, useState } from "preact/hooks";
import type { Connection } from "./connection";

/** The latest view. The component is repainted when it changes. */
export function useView(connection: Connection) {
  const [, repaint] = useState({});
  useLayoutEffect(() => connection.watchView(() => repaint({})), [connection]);
  return connection.view;
}
