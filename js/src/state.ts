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
  symbol: string;
}

export interface Fixed {
  looks: Record<string, Look>;
  bots: string[];
  plot: { version: string };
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
}

export interface Scene extends Pieces {
  start: Line;
  edges: Box;
  everything: Box;
  action: Box;
}

export type Beat =
  | { kind: "step" | "reverse"; colour: string; worm: Point[] }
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
}

export interface Reveal {
  round: number;
  order: { colour: string; face: Face; number: number; slot: boolean; now: boolean }[];
  out: { colour: string; face: Face }[];
}

export type Swings = Record<Post, { runs: Run[]; toGo: number[][] }>;

export type Offer = Sentence & { hint: string; colour: string | null } & (
    | { kind: "bid" | "take"; faces: { face: Face; why: string | null }[] }
    | { kind: "move"; runs: Run[]; laid: number; reverse: boolean; pass: boolean }
    | { kind: "pivot"; swings: Swings }
    | { kind: "bot"; pause: number; alone: boolean }
    | { kind: "paused" | "over" }
  );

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
  /** The answer to the last intent from any view. */
  reply: Reply;
}

export type Intent =
  | { type: "bid" | "take"; face: Face }
  | { type: "step"; heading: number }
  | { type: "crawl"; path: Point[] }
  | { type: "pivot"; hold: Post; degrees: number }
  | { type: "seat"; player: string; bot: string | null }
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
  buffers?: DataView[];
}

export interface Traits {
  _fixed: Fixed;
  _rulebook: Record<string, Rule>;
  _race: Record<string, number[]>;
  _state: State;
}
