import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { everyFrame, prefersStillness } from "../animation";
import { listen, type Model } from "../model";
import { Motion } from "./motion";

/** Repaints the board when Python speaks, and at every frame while pieces are moving. */
export function useMotion(model: Model) {
  const motion = useMemo(() => new Motion(model.get("_state")), [model]);
  const repaint = usePlayback(motion);

  useLayoutEffect(() => {
    return listen(model, "change", () => {
      motion.show(model.get("_state"), !prefersStillness());
      repaint();
    });
  }, [model, motion]);
  return motion;
}

/** Repaints at every frame while pieces are moving. Returns the way to ask for a repaint. */
export function usePlayback(motion: Motion) {
  const [, setPaints] = useState(0);
  const repaint = () => setPaints((count) => count + 1);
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
