import { useLayoutEffect, useState } from "preact/hooks";

/** Something outside Preact that changes, such as a connection. */
export interface Watchable {
  /** Call `watcher` at every change. Returns a stop. */
  watch(watcher: () => void): () => void;
}

/** A function that draws the component again, for state that is kept in a ref or a class. */
export function useRepaint() {
  const [, setToken] = useState({});
  return () => setToken({});
}

/** The source itself. The component is drawn again whenever it changes. */
export function useWatched<Source extends Watchable>(source: Source) {
  const repaint = useRepaint();
  useLayoutEffect(() => source.watch(repaint), [source]);
  return source;
}
