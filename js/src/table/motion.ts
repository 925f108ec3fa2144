// Plays the trail of a change, one lifted piece at a time. The game itself is already further on.
import { eased } from "../browser/animation";
import type { Beat, Pieces, Point, State } from "../protocol";
import { between, clamp, signed, swung } from "./geometry";

/** What a table needs, to show a moment and move to it. */
type Moment = Pick<State, "node" | "scene" | "trail">;

/** A tail segment on its way to the head. Of its `duration` in milliseconds, a `share` has gone. */
export interface Lift {
  colour: string;
  from: Point;
  to: Point;
  duration: number;
  share: number;
}

export interface Frame extends Pieces {
  lifted?: Lift;
}

export class Motion {
  /** True while this view's own hand has put the line in place, so it need not swing again. */
  linePlaced = false;
  /** Milliseconds for a glide. In the arcade it is a whole tick, so that the worms never stop. */
  glide = 280;
  private state: Moment;
  private before: Pieces;
  private beats: Beat[] = [];
  private share = 0;
  private timed?: { beat: Beat; duration: number };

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
      "worm" in beat ? beat.worm.slice(0, 1) : beat.kind === "swing" ? this.state.scene.finish : [],
    );
  }

  show(state: Moment, animate: boolean) {
    const { origin, beats } = state.trail;
    const same = state.node === this.state.node;
    const follows = origin === this.state.node;
    this.state = state;
    if (!same) this.beats = animate && follows && !this.linePlaced ? [...this.beats, ...beats] : [];
    if (!this.moving) this.rest();
  }

  advance(milliseconds: number) {
    for (let left = milliseconds; this.beats[0] && left > 0; ) {
      const beat = this.beats[0];
      const duration = this.durationOf(beat);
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
    const [beat, { worms, finish, obstacles }] = [this.beats[0], this.before];
    const share = eased(this.share);
    if (beat?.kind === "glide") return glided(this.before, beat, this.share);
    if (beat?.kind === "swing") {
      return { worms, obstacles, finish: swung(finish, beat.hold, signed(beat.degrees) * share) };
    }
    const [tail, head] = beat ? [worms[beat.colour]?.at(-1), beat.worm[0]] : [];
    if (beat?.kind !== "step" || !tail || !head) return { worms, finish, obstacles };
    return {
      worms: { ...worms, [beat.colour]: beat.worm.slice(1) },
      finish,
      obstacles,
      lifted: {
        colour: beat.colour,
        from: tail,
        to: head,
        duration: this.durationOf(beat),
        share: this.share,
      },
    };
  }

  /** A backlog hurries, so that the picture is never far behind the game. */
  private durationOf(beat: Beat) {
    if (beat.kind === "glide") return this.glide / this.beats.length ** 0.5;
    if (beat.kind === "swing") return 700;
    // A segment in the air keeps its pace, whatever is played meanwhile.
    if (this.timed?.beat !== beat) {
      this.timed = { beat, duration: clamp(1100 / this.beats.length, 60, 280) };
    }
    return this.timed.duration;
  }

  private rest() {
    this.before = this.state.scene;
    this.share = 0;
  }
}

function after(before: Pieces, beat: Beat): Pieces {
  if (beat.kind === "glide") return beat;
  return beat.kind === "swing"
    ? { ...before, finish: swung(before.finish, beat.hold, beat.degrees) }
    : { ...before, worms: { ...before.worms, [beat.colour]: beat.worm } };
}

/** Each segment slides to its new place, and so does each obstacle, unless one has gone. */
function glided(from: Pieces, to: Pieces, share: number): Pieces {
  const slid = <T extends Point[]>(was: Point[] | undefined, now: T) =>
    now.map((at, k) => between(was?.[k] ?? at, at, share)) as T;
  const same = from.obstacles.length === to.obstacles.length;
  return {
    finish: to.finish,
    worms: Object.fromEntries(
      Object.entries(to.worms).map(([colour, worm]) => [colour, slid(from.worms[colour], worm)]),
    ),
    obstacles: to.obstacles.map((each, k) =>
      same ? { ...each, ends: slid(from.obstacles[k]?.ends, each.ends) } : each,
    ),
  };
}
