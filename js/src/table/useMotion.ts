import { useLayoutEffect, useMemo } from "preact/hooks";
import { everyFrame, prefersStillness } from "../browser/animation";
import { useRepaint } from "../components/useRepaint";
import type { Connection } from "../transport/connection";
import { Motion } from "./motion";

/** Repaints the board when Python speaks, and at every frame while pieces are moving. */
export function useMotion(connection: Connection) {
  const motion = useMemo(() => new Motion(connection.state), [connection]);
  const repaint = usePlayback(motion);

  useLayoutEffect(() => {
    return connection.watch(() => {
      if (!connection.view.state) return; // something else has taken the board's place
      motion.show(connection.state, !prefersStillness());
      repaint();
    });
  }, [connection, motion]);
  return motion;
}

/** Repaints at every frame while pieces are moving. Returns the way to ask for a repaint. */
export function usePlayback(motion: Motion) {
  const repaint = useRepaint();
  useLayoutEffect(() => {
    if (!motion.moving) return;
    return everyFrame((elapsed) => {
      motion.advance(elapsed);
      repaint();
      return true;
    });
  }, [motion, motion.moving]);
  return repaint;
}
