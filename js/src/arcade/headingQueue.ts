// Turns arrow keys and a thumb, at any time, into one heading a tick.
import { bearing, wrapped } from "../table/geometry";

const WAYS: Record<string, [number, number]> = {
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
};

/** Two keys within this many milliseconds are one diagonal. */
export const TOGETHER = 45;

export class HeadingQueue {
  private readonly held = new Set<string>();
  private wish: number | undefined;
  private waiting: { heading: number; time: number }[] = [];

  press(key: string, time: number) {
    if (this.held.has(key)) return;
    const together = time - (this.waiting.at(-1)?.time ?? -Infinity) < TOGETHER;
    if (together && this.held.size) this.waiting.pop();
    this.held.add(key);
    this.waiting.push({ heading: headingOf([...this.held]) ?? headingOf([key]) ?? 0, time });
  }

  /** A thumb moves smoothly, so only where it points now matters. */
  aim(heading: number) {
    this.waiting = [{ heading, time: -Infinity }];
  }

  /** Forget all but the latest press. */
  changeMind() {
    this.waiting = this.waiting.slice(-1);
  }

  release(key: string) {
    this.held.delete(key);
  }

  clear() {
    this.held.clear();
    this.waiting = [];
    this.wish = undefined;
  }

  get pressed() {
    return this.waiting.length > 0;
  }

  /**
   * Each press gets a tick of its own, however short it was. The last one is then repeated, so
   * that a worm which has had to slide round something goes on the way that it was sent.
   */
  next() {
    this.wish = this.waiting.shift()?.heading ?? headingOf([...this.held]) ?? this.wish;
    return this.wish;
  }
}

function headingOf(keys: string[]) {
  const sum = (axis: 0 | 1) => keys.reduce((total, key) => total + (WAYS[key]?.[axis] ?? 0), 0);
  return sum(0) || sum(1) ? wrapped(Math.round(bearing([0, 0], [sum(0), sum(1)]))) : undefined;
}
