import { useLayoutEffect, useMemo } from "preact/hooks";
import { everyFrame, prefersStillness } from "../browser/animation";
import { useRepaint } from "../components/useRepaint";
import type { Connection } from "../transport/connection";
import { Motion } from "./motion";

/** Repaints the board when Python speaks, and while pieces are moving. */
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

/** Repaints while pieces are moving. Returns the way to ask for a repaint. */
export function usePlayback(motion: Motion) {
  const repaint = useRepaint();
  const { lifted } = motion.frame();
  useLayoutEffect(() => {
    if (!motion.moving) return;
    if (!lifted) {
      return everyFrame((elapsed) => {
        motion.advance(elapsed);
        repaint();
        return true;
      });
    }
    // While a segment is in the air, nothing on the table itself changes.
    const [left, began] = [(1 - lifted.share) * lifted.duration, performance.now()];
    const landing = setTimeout(() => {
      motion.advance(Math.max(left + 0.01, performance.now() - began));
      repaint();
    }, left);
    return () => clearTimeout(landing);
  }, [motion, motion.moving, lifted?.to]);
  return repaint;
}
