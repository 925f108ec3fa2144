// Plays the trail of a change, one lifted piece at a time. The game itself is already further on.
import { eased } from "../animation";
import { between, clamp, signed, swung } from "../geometry";
import type { Beat, Moment, Pieces, Point } from "../state";

export interface Frame extends Pieces {
  /** A tail segment on its way to the head: the spot below it, and its height from 0 to 1. */
  lifted?: { colour: string; over: Point; height: number };
}

export class Motion {
  /** True while this view's own hand has put the line in place, so it need not swing again. */
  linePlaced = false;
  private state: Moment;
  private before: Pieces;
  private beats: Beat[] = [];
  private share = 0;

  constructor(state: Moment) {
    this.state = state;
    this.before = state.scene;
  }

  get moving() {
    return this.beats.length > 0;
  }

  /** The spots where pieces are yet to be put down. */
  get landings() {
    return this.beats.flatMap((beat) =>
      beat.kind === "swing" ? this.state.scene.finish : beat.worm.slice(0, 1),
    );
  }

  show(state: Moment, animate: boolean) {
    const { from, beats } = state.trail;
    const same = state.node === this.state.node;
    const follows = from === this.state.node;
    this.state = state;
    if (!same) this.beats = animate && follows && !this.linePlaced ? [...this.beats, ...beats] : [];
    if (!this.moving) this.rest();
  }

  advance(milliseconds: number) {
    for (let left = milliseconds; this.beats[0] && left > 0; ) {
      const beat = this.beats[0];
      // A backlog hurries, so that the picture is never far behind the game.
      const duration = beat.kind === "swing" ? 700 : clamp(1100 / this.beats.length, 60, 280);
      const needed = (1 - this.share) * duration;
      if (left < needed) {
        this.share += left / duration;
        return;
      }
      left -= needed;
      this.before = after(this.before, beat);
      this.share = 0;
      this.beats.shift();
    }
    if (!this.moving) this.rest();
  }

  frame(): Frame {
    const [beat, { worms, finish }, share] = [this.beats[0], this.before, eased(this.share)];
    if (beat?.kind === "swing") {
      return { worms, finish: swung(finish, beat.hold, signed(beat.degrees) * share) };
    }
    const [tail, head] = beat ? [worms[beat.colour]?.at(-1), beat.worm[0]] : [];
    if (beat?.kind !== "step" || !tail || !head) return { worms, finish };
    return {
      worms: { ...worms, [beat.colour]: beat.worm.slice(1) },
      finish,
      lifted: {
        colour: beat.colour,
        over: between(tail, head, share),
        height: Math.sin(Math.PI * this.share),
      },
    };
  }

  private rest() {
    this.before = this.state.scene;
    this.share = 0;
  }
}

function after({ worms, finish }: Pieces, beat: Beat): Pieces {
  return beat.kind === "swing"
    ? { worms, finish: swung(finish, beat.hold, beat.degrees) }
    : { worms: { ...worms, [beat.colour]: beat.worm }, finish };
}
