import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { everyFrame, prefersStillness } from "../animation";
import type { Link } from "../link";
import { listen, type Model } from "../model";
import { Motion } from "./motion";

/** Repaints the board when Python speaks, and at every frame while pieces are moving. */
export function useMotion(model: Model, link: Link) {
  const motion = useMemo(() => new Motion(model.get("_state")), [model]);
  const [, setPaints] = useState(0);
  const repaint = () => setPaints((count) => count + 1);

  useLayoutEffect(() => {
    link.onHealth = repaint;
    return listen(model, "change", () => {
      motion.show(model.get("_state"), !prefersStillness());
      repaint();
    });
  }, [model, link, motion]);

  useLayoutEffect(() => {
    if (!motion.moving) return;
    return everyFrame((elapsed) => {
      motion.advance(elapsed);
      repaint();
      return true;
    });
  }, [motion, motion.moving]);
  return motion;
}
