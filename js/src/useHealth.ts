import { useLayoutEffect, useState } from "preact/hooks";
import type { Health, Link } from "./link";

/** The kernel's health. The component is repainted when it changes. */
export function useHealth(link: Link): Health {
  const [, repaint] = useState({});
  useLayoutEffect(() => link.watch(() => repaint({})), [link]);
  return link.health;
}
