// What Python sends, and what it accepts. `widget/state.py` and `widget/intents.py` are the twins.

export type Point = [x: number, y: number];
export type Line = [Point, Point];
export type Box = [left: number, bottom: number, right: number, top: number];
export type Run = [first: number, last: number];
export type Face = number | "X";
export type Post = "A" | "B";

export interface Look {
  fill: string;
  light: string;
  dark: string;
  ink: string;
  /** An SVG path, about one unit across, with y up. */
  symbol: string;
}

export interface Fixed {
  looks: Record<string, Look>;
  bots: string[];
  timeless: string[];
  plotsBeside?: boolean;
  speed?: Speed;
  /** A lesson's. */
  title?: string;
}

export interface EmbeddedPlot {
  item: { version: string; root_id: string };
  bundles: string[];
  /** Ours follow the game and the theme. A user's own figure is left as they made it. */
  ours?: boolean;
  title?: string;
  caption?: string;
  /** Its x axis is the rounds, so it has a cursor, and a tap goes to a round. */
  byRound?: boolean;
}

/** Tables of columns, by the name of the Bokeh model that draws each. */
export type Sources = Record<string, Record<string, (number | string | null)[]>>;
export type Mode = "play" | "annotate" | "setup" | "present" | "lesson";
export type Tool = "arrow" | "ring" | "label" | "erase";

export interface Mark {
  kind: "arrow" | "ring" | "label";
  points: Point[];
  text?: string;
}

export interface RuleOptions {
  numbers: number[];
  resting: Face[];
  reverse: "blocked" | "any";
  idle_x_pivots: boolean;
  swing_wins: boolean;
}

export interface SetUpForm {
  players: { colour: string; seated: boolean; resting: Face | null }[];
  rules: RuleOptions;
  pieces: { name: string; at: Point; sized: boolean }[];
  spots: Point[];
}

export interface Branch {
  id: number;
  label: string;
  /** It stands for a line that ends at the fork, so it has no moves to rename or delete. */
  ends: boolean;
  main: boolean;
  on: boolean;
}

export interface OutlineRound {
  id: number;
  round: string | null;
  noted: boolean;
  dice: { colour: string; face: Face; out: boolean; legal: Face[] }[];
  moments: { id: number; text: string; noted: boolean }[];
  forks: { at: string; branches: Branch[] }[];
}

export interface Outline {
  earlier: number | null;
  later: number | null;
  rounds: OutlineRound[];
}

export interface Rule {
  title: string;
  published: string;
  house: string;
}

export interface Sentence {
  text: string;
  rule: string;
}

export interface Pieces {
  worms: Record<string, Point[]>;
  finish: Line;
  obstacles: Obstacle[];
}

export interface Obstacle {
  ends: Line;
  radius: number;
  look: [top: string, edge: string];
  /** A patrol's track, and where it goes next. */
  track?: Line;
  next?: Line;
}

export type Sign = [fill: string, path: string];
export type Speed = "step" | "gentle" | "usual" | "fast";

export interface Dashboard {
  lives: number;
  seconds: number;
  /** The tick of the last hit, while its grace lasts. */
  hit: number | null;
  effects: { kind: string; left: number; of: number }[];
}

export interface Scene extends Pieces {
  powerUps: { at: Point; kind: string; look: Sign }[];
  effects: { colour: string; kind: string; left: number; look: Sign }[];
  start: Line;
  edges: Box;
  everything: Box;
  action: Box;
  marks: Mark[];
  ghosts: Pieces | null;
}

export type Beat =
  | { kind: "step" | "reverse"; colour: string; worm: Point[] }
  | ({ kind: "glide" } & Pieces)
  | { kind: "swing"; hold: Post; degrees: number };

export interface Seat {
  colour: string;
  name: string;
  bot: string | null;
  die: "blank" | "sealed" | "shown" | "cancelled";
  face: Face | null;
  note: string;
  toGo: number;
  active: boolean;
  /** In a lesson, the learner's. */
  you?: boolean;
  /** In front of a class, a bid that can be given again. */
  sealed?: boolean;
}

export interface Reveal {
  round: number;
  order: { colour: string; face: Face; number: number; slot: boolean; now: boolean }[];
  out: { colour: string; face: Face }[];
}

export type Swings = Record<Post, { runs: Run[]; toGo: [fromDegree: number, seats: number[]][] }>;

export type Offer = Sentence & { hint: string; colour: string | null } & (
    | { kind: "bid" | "take"; faces: { face: Face; why: string | null }[] }
    | { kind: "move"; runs: Run[]; laid: number; reverse: boolean; pass: boolean; steer?: boolean }
    | { kind: "pivot"; swings: Swings }
    | { kind: "bot"; pause: number; alone: boolean }
    | { kind: "setup"; form: SetUpForm; fault: string | null }
    | { kind: "paused" | "over" | "arcade" }
    | { kind: "annotate"; hints: Record<Tool, string> }
    | { kind: "ended"; won: boolean; crashed: boolean; next: string | null }
    | { kind: "stage"; button: string }
    | { kind: "ask"; several: boolean; choices: Choice[] }
    | { kind: "verdict"; tone: Tone; html: string; winner: string | null }
  );

export type Tone = "right" | "wrong" | "shown" | "fault";

export interface Choice {
  label: string;
  key: string;
  colour: string | null;
  picked: boolean;
}

export interface Chapter {
  title: string;
  tasks: { number: number; name: string; solved: boolean }[];
}

export interface Lesson {
  number: number;
  listing: boolean;
  html: string;
  hint: string;
  /** What the button for more help says, if there is any more. */
  help: string;
  fault: string;
}

/** What a table needs, to show a moment and move to it. */
export type Moment = Pick<State, "node" | "scene" | "trail">;

export interface Card extends Rule {
  note: string;
  opens: number;
  frames: (Moment &
    Pick<State, "round" | "reveal" | "plotted"> & {
      said: string;
      note: string;
      sources: Sources;
    })[];
}

export interface State {
  at: string;
  node: number;
  turn: string;
  round: number;
  scene: Scene;
  trail: { from: number | null; beats: Beat[] };
  seats: Seat[];
  reveal: Reveal | null;
  said: Sentence;
  offer: Offer;
  undo: boolean;
  mode: Mode;
  panel: boolean;
  title: string;
  annotated: boolean;
  behind: boolean;
  ahead: boolean;
  /** The row of the outline that this node belongs to. */
  listed: number;
  /** Where this node lies on the race plot. */
  plotted: number;
  differs: string | null;
  /** Whether there is another line to draw. */
  dashed: boolean;
  undelete: boolean;
  saving: {
    status: "none" | "unsaved" | "kept" | "failed";
    file: string;
    news: string;
    /** Says which other copy of the file has work to add. */
    copy: string;
  };
  notice: { text: string; compare: number | null; undelete: boolean } | null;
  lesson?: Lesson;
  run: Dashboard | null;
  /** The answer to the last intent from any view. */
  reply: Reply;
}

export type Way = "first" | "back" | "forward" | "last";

/** What of a course's piece is gripped: all of it, one end, or the far end of its track. */
export type Part = "body" | 0 | 1 | "track";

export type DraftChange =
  | { change: "slide"; player: string; by: Point }
  | { change: "bend"; player: string; points: Point[] }
  | { change: "post"; post: number; to: Point }
  | { change: "add"; piece: string }
  | { change: "move-piece"; piece: number; part: Part; by: Point }
  | { change: "size"; piece: number; by: number }
  | { change: "remove"; piece: number }
  | { change: "player"; player: string }
  | { change: "resting"; player: string; face: Face | null }
  | { change: "rules"; rules: Partial<RuleOptions> };

export type Act = (intent: Intent) => Promise<Reply>;

export type Intent =
  | { type: "walk"; way: Way; fine?: boolean }
  | { type: "jump"; round: number }
  | { type: "go" | "branch" | "promote" | "delete"; node: number }
  | { type: "compare"; node: number | null }
  | { type: "note" | "rename"; node: number; text: string }
  | { type: "what-if"; node: number; player: string; face: Face }
  | { type: "replaced"; node: number; keep: boolean }
  | { type: "copy"; keep: boolean }
  | { type: "panel"; open: boolean }
  | { type: "mode"; mode: Mode; advice?: boolean }
  | { type: "dismiss"; news?: boolean }
  | { type: "save" | "undelete" }
  | { type: "mark"; tool: Tool; points: Line; text?: string }
  | ({ type: "draft" } & DraftChange)
  | { type: "leave-set-up"; keep: boolean }
  | { type: "bid" | "take"; face: Face }
  | { type: "step"; heading: number }
  | { type: "crawl"; path: Point[] }
  | { type: "pivot" | "keep-swing"; hold: Post; degrees: number }
  | { type: "seat"; player: string; bot: string | null }
  | { type: "name"; player: string; text: string }
  | { type: "rebid"; player: string }
  | { type: "tick"; heading?: number }
  | { type: "next-course" | "before-crash" }
  | { type: "task"; number: number }
  | { type: "chapters"; open: boolean }
  | { type: "pick"; choice: number }
  | { type: "stage" | "new-class" | "next" | "retry" | "hint" | "check" }
  | { type: "move" | "reverse" | "pass" | "undo" | "again" | "bot" | "pause" | "resume" };

export interface Route {
  points: Point[];
  wins: boolean;
}

export interface Reply {
  to?: string;
  stale?: boolean;
  refusal?: Sentence;
  error?: string;
  route?: Route;
  swings?: Swings;
  card?: Card;
  name?: string;
  buffers?: DataView[];
}

export interface Chance {
  chance: number;
  low: number;
  high: number;
}

export interface Advice {
  tab: {
    status: string;
    chances: (Chance & { colour: string })[];
    player: string | null;
    weighed: number;
    choices: (Chance & { text: string; intent: Intent })[];
    assumes: string;
  } | null;
  /** How the chances differ between two lines that are being compared. */
  change: string;
  /** What the chances plot is waiting for. */
  plot: string;
}

export interface Traits {
  _bundle: string;
  layout: unknown;
  /** On a published page, the id of the widget that holds each bundle of BokehJS. */
  _stored_bokeh: Record<string, string>;
  _fixed: Fixed;
  _rulebook: Record<string, Rule>;
  _sources: Sources;
  _advice: Advice;
  _plots: EmbeddedPlot[];
  _outline: Outline | null;
  _note: { source: string; html: string; replaced: string };
  _state: State;
  _chapters: Chapter[];
  _card: Card;
}
