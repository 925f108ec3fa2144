import { useLayoutEffect, useState } from "preact/hooks";
import type { Connection, Health } from "./connection";

/** The kernel's health. The component is repainted when it changes. */
export function useHealth(connection: Connection): Health {
  const [, repaint] = useState({});
  useLayoutEffect(() => connection.watch(() => repaint({})), [connection]);
  return connection.health;
}
