let stillness: MediaQueryList | undefined;

export function prefersStillness() {
  stillness ??= matchMedia("(prefers-reduced-motion: reduce)");
  return stillness.matches;
}

/** Slow at both ends. */
export const eased = (share: number) => share * share * (3 - 2 * share);

/** Call `frame` with the milliseconds since the last, until it returns false. Returns a stop. */
export function everyFrame(frame: (elapsed: number) => boolean) {
  let last: number | undefined;
  let request = requestAnimationFrame(function tick(now) {
    const elapsed = last === undefined ? undefined : now - last;
    last = now;
    // The first frame is the one that answers a click, and has enough to do.
    if (elapsed === undefined || frame(elapsed)) request = requestAnimationFrame(tick);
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
