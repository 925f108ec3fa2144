import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../board/size";
import { eased, tween } from "../browser/animation";
import type { Point, Scene } from "../protocol";
import { aim, type Camera, sees, visible } from "./camera";
import { mix } from "./geometry";

/** Pixels kept clear for the caption above, and the rulers below and to the left. */
const MARGIN = { top: 34, bottom: 12, left: 14 };

const inner = ({ width, height }: Size): Size => ({
  width: width - MARGIN.left,
  height: height - MARGIN.top - MARGIN.bottom,
});

/** All that a camera shows, margins included. */
export const framed = ({ x, y, scale }: Camera, size: Size) =>
  visible(
    { scale, x: x - MARGIN.left / 2 / scale, y: y + (MARGIN.top - MARGIN.bottom) / 2 / scale },
    size,
  );

/** Glides to each new scene, and jumps to each new size. It lets a move in view end first. */
export function useCamera(scene: Scene, size: Size, landings: Point[]) {
  const aimed = useRef<{ size: Size; camera: Camera } | null>(null);
  const resized = aimed.current?.size !== size;
  const present = resized ? undefined : aimed.current?.camera;
  const watching =
    present &&
    landings.length > 0 &&
    landings.every((at) => sees(visible(present, inner(size)), at));
  const target = watching ? present : aim(scene, inner(size), present);
  aimed.current = { size, camera: target };

  const shown = useRef(target);
  if (resized) shown.current = target;
  const [, repaint] = useState(target);
  useLayoutEffect(() => {
    const from = shown.current;
    if (from === target) return;
    return tween(550, (share) => {
      const part = (key: keyof Camera) => mix(from[key], target[key], eased(share));
      shown.current = share < 1 ? { x: part("x"), y: part("y"), scale: part("scale") } : target;
      repaint(shown.current);
    });
  }, [target]);
  return { camera: shown.current, gliding: shown.current !== target };
}
