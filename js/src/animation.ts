export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Slow at both ends. */
export const eased = (share: number) => share * share * (3 - 2 * share);

/** Call `frame` with the milliseconds since the last, until it returns false. Returns a stop. */
export function everyFrame(frame: (elapsed: number) => boolean) {
  let last = performance.now();
  let request = requestAnimationFrame(function tick(now) {
    const elapsed = Math.max(0, now - last);
    last = now;
    if (frame(elapsed)) request = requestAnimationFrame(tick);
  });
  return () => cancelAnimationFrame(request);
}

/** Call `frame` with a share that runs from 0 to 1. Returns a stop. */
export function tween(milliseconds: number, frame: (share: number) => void) {
  let share = prefersStillness() ? 1 : 0;
  return everyFrame((elapsed) => {
    share = Math.min(1, share + elapsed / milliseconds);
    frame(share);
    return share < 1;
  });
}
