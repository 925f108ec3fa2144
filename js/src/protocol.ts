// Written by scripts/protocol_types.py from app/protocol/. Do not edit it by hand.

export type Point = [number, number];
export type Line = [[number, number], [number, number]];
export type Box = [number, number, number, number];
export type Post = "A" | "B";
export type Sign = [string, string];
export type Beat = StepBeat | ReverseBeat | GlideBeat | SwingBeat;
export type Face = number | "X";
export type Way = "back" | "first" | "forward" | "last";
export type Tool = "arrow" | "erase" | "label" | "ring";
export type PieceKind = "invincible" | "patrol" | "push" | "rock" | "speed" | "wall";
export type Part = 0 | 1 | "body" | "track";
export type Format = "html" | "ipynb" | "new-lesson" | "page" | "png" | "py" | "svg" | "wormup.json";
export type DraftChange = SlideWormIntent | BendWormIntent | MovePostIntent | MovePieceIntent | AddPieceIntent | ResizePieceIntent | RemovePieceIntent | TogglePlayerIntent | SetRestingIntent | SetRulesIntent;
export type Intent = BidIntent | TakeNumberIntent | LaySegmentIntent | CrawlIntent | LayRouteIntent | ReverseWormIntent | PassTurnIntent | SwingLineIntent | PlayTickIntent | LetBotActIntent | UndoIntent | PauseIntent | ResumeIntent | PlayAgainIntent | GiveSeatIntent | NextCourseIntent | BeforeCrashIntent | PreviewIntent | AskSwingsIntent | AskCardIntent | MeasureIntent | ShareIntent | WalkIntent | JumpIntent | GoIntent | OpenBranchIntent | WriteNoteIntent | SettleReplacedIntent | RenameIntent | PromoteIntent | DeleteIntent | UndeleteIntent | CompareIntent | WhatIfIntent | DrawIntent | SettleCopyIntent | DismissIntent | SaveIntent | CarryOnIntent | OpenPanelIntent | SetModeIntent | OpenReviewIntent | WriteReviewIntent | PractiseIntent | ListEarlierIntent | DeclineEarlierIntent | OpenEarlierIntent | SaveEarlierIntent | DeleteEarlierIntent | SlideWormIntent | BendWormIntent | MovePostIntent | MovePieceIntent | AddPieceIntent | ResizePieceIntent | RemovePieceIntent | TogglePlayerIntent | SetRestingIntent | SetRulesIntent | LeaveSetUpIntent | KeepSwingIntent | NameTeamIntent | RebidIntent | NextStageIntent | NewClassIntent | TakeNextStepIntent | OpenPuzzlesIntent | BackToBoardIntent | MakeTaskIntent | EditTaskIntent | ChangeTaskIntent | ChangeChoiceIntent | AddChoiceIntent | RemoveChoiceIntent | UseMovesIntent | MoveTaskIntent | CopyTaskIntent | DeleteTaskIntent | UndeleteTaskIntent | NameLessonIntent | TryLessonIntent | OpenResultsIntent | OpenLessonTabIntent | SendFileIntent | ClearHandInsIntent | DownloadGradesIntent | InspectIntent | OpenTryIntent | LeavePreviewIntent | TryOutIntent | ShowBestIntent | ProjectChancesIntent | GoToMomentIntent | OpenTaskIntent | ListChaptersIntent | NextTaskIntent | RetryIntent | HintIntent | PickIntent | TypeAnswerIntent | CheckIntent;
export type Arc = [number, number];
export type Swings = Record<"A" | "B", Swing>;
export type Prompt = BidPrompt | TakePrompt | MovePrompt | PivotPrompt | BotPrompt | WaitPrompt | PausedPrompt | OverPrompt | AnnotatePrompt | SetUpPrompt | ArcadePrompt | EndedPrompt | StagePrompt | PreviewPrompt | AskPrompt | NumberPrompt | PagePrompt | VerdictPrompt;
export type Speed = "fast" | "gentle" | "step" | "usual";
export type Sources = Record<string, Record<string, (number | string | null)[]>>;
export type RoomIntent = JoinIntent | ClaimIntent | OnBoardIntent | ChooseLanguageIntent | StartClassIntent | OpenClassIntent | SameClassIntent | RenameClassIntent | DeleteClassIntent | LockIntent | NewCodeIntent | ListenIntent | RenameStudentIntent | RemoveStudentIntent | ClearFloodIntent | SettleClaimsIntent | PretendIntent | StartTablesIntent | StartTogetherIntent | StartAskingIntent | StartTutorialIntent | StartLessonIntent | ReturnToIntent | StartAfreshIntent | PauseActivityIntent | HideNamesIntent | ProjectIntent | MoveStudentIntent | ChooseForIntent | MoveToTeamIntent | CloseVoteIntent | ShowAnswersIntent | InspectIntent | PaceIntent | SendFileIntent | RemoveLessonIntent | OnHandInsIntent | PlotBidsIntent | ExportIntent | AskLinkIntent | NewLinkIntent | DismissNewsIntent | ListEarlierIntent | DeclineEarlierIntent | OpenEarlierIntent | SaveEarlierIntent | DeleteEarlierIntent;
export type Overview = TablesOverview | TogetherOverview | PollOverview | LessonOverview;
export type PageRequest = OpenProgress | OpenPart | SendIntent | SetLanguage | StoredElsewhere | MakeHandIn | ReadHandIn | Idle;

/** The stamp that an intent gives back, where that is not the moment's. */
export const AIMED_AT: { [type in Intent["type"]]?: keyof Stamps | null } = {
  "bid": "round",
  "pause": null,
  "seat": null,
  "card": null,
  "measure": null,
  "share": null,
  "walk": null,
  "jump": null,
  "go": null,
  "branch": null,
  "note": null,
  "replaced": null,
  "rename": null,
  "promote": null,
  "delete": null,
  "undelete": null,
  "compare": null,
  "what-if": null,
  "copy": null,
  "dismiss": null,
  "save": null,
  "carry-on": null,
  "panel": null,
  "mode": null,
  "review": null,
  "write-review": null,
  "practise": null,
  "list-earlier": null,
  "decline-earlier": null,
  "open-earlier": null,
  "save-earlier": null,
  "delete-earlier": null,
  "name": null,
  "puzzles": null,
  "back": null,
  "edit-task": null,
  "change-task": null,
  "change-choice": null,
  "add-choice": null,
  "remove-choice": null,
  "move-task": null,
  "copy-task": null,
  "delete-task": null,
  "undelete-task": null,
  "name-lesson": null,
  "try-lesson": null,
  "results": null,
  "lesson-tab": null,
  "file": null,
  "clear-hand-ins": null,
  "grades": null,
  "inspect": null,
  "open-try": null,
  "project-chances": null,
  "moment": null,
  "task": null,
  "chapters": null
};

export const VIEW_PARTS = ["settings", "rulebook", "state", "note", "outline", "advice", "authoring", "chapters", "card", "payoffs", "grid", "plots", "sources", "words", "earlier"] as const;

/** One segment laid. `worm` is the worm afterwards. */
export interface StepBeat {
  kind: "step";
  colour: string;
  worm: [number, number][];
}

/** A worm's head and tail swapped. */
export interface ReverseBeat {
  kind: "reverse";
  colour: string;
  worm: [number, number][];
}

/** A rock or a wall. `look` is its top and its edge. A patrol has a track, and a next place. */
export interface ObstacleShape {
  ends: [[number, number], [number, number]];
  radius: number;
  look: [string, string];
  track: [[number, number], [number, number]] | null;
  next: [[number, number], [number, number]] | null;
}

/** Every piece moved at once, as in a tick. */
export interface GlideBeat {
  kind: "glide";
  worms: Record<string, [number, number][]>;
  finish: [[number, number], [number, number]];
  obstacles: ObstacleShape[];
}

/** The finish line swung. */
export interface SwingBeat {
  kind: "swing";
  hold: "A" | "B";
  degrees: number;
}

/** Move a whole worm. */
export interface SlideWormIntent {
  type: "slide-worm";
  player: string;
  by: [number, number];
  at?: string;
}

/** Lay a worm along these points, head first. */
export interface BendWormIntent {
  type: "bend-worm";
  player: string;
  points: [number, number][];
  at?: string;
}

/** Posts 0 and 1 are A and B, and 2 and 3 are the start posts. */
export interface MovePostIntent {
  type: "move-post";
  post: number;
  to: [number, number];
  at?: string;
}

/** Move an obstacle or a power-up, which is named by its place in the form's list. */
export interface MovePieceIntent {
  type: "move-piece";
  piece: number;
  part: 0 | 1 | "body" | "track";
  by: [number, number];
  at?: string;
}

/** Add an obstacle or a power-up. */
export interface AddPieceIntent {
  type: "add-piece";
  kind: "invincible" | "patrol" | "push" | "rock" | "speed" | "wall";
  at?: string;
}

/** Change an obstacle's radius. */
export interface ResizePieceIntent {
  type: "resize-piece";
  piece: number;
  by: number;
  at?: string;
}

/** Take an obstacle or a power-up off the table. */
export interface RemovePieceIntent {
  type: "remove-piece";
  piece: number;
  at?: string;
}

/** Add a player, or remove one. */
export interface TogglePlayerIntent {
  type: "toggle-player";
  player: string;
  at?: string;
}

/** Choose a player's resting bid. */
export interface SetRestingIntent {
  type: "set-resting";
  player: string;
  face: number | "X" | null;
  at?: string;
}

/** Change the options that are given. */
export interface SetRulesIntent {
  type: "set-rules";
  numbers?: number[];
  resting?: (number | "X")[];
  reverse?: "any" | "blocked";
  idleXPivots?: boolean;
  swingWins?: boolean;
  at?: string;
}

/** Seal one player's bid. Another player's bid never makes this stale. */
export interface BidIntent {
  type: "bid";
  player: string;
  face: number | "X";
  at?: string;
}

/** Choose X's number. */
export interface TakeNumberIntent {
  type: "take";
  face: number | "X";
  at?: string;
}

/** Lay one segment. */
export interface LaySegmentIntent {
  type: "step";
  heading: number;
  at?: string;
}

/** Follow a path. A path of one point is a click. */
export interface CrawlIntent {
  type: "crawl";
  path: [number, number][];
  at?: string;
}

/** Lay the rest of the move: by any `headings`, where None reverses, and then the best route. */
export interface LayRouteIntent {
  type: "move";
  headings?: (number | null)[];
  at?: string;
}

/** Swap the worm's head and tail. */
export interface ReverseWormIntent {
  type: "reverse";
  at?: string;
}

/** Leave the finish line, or give up a blocked worm's move. */
export interface PassTurnIntent {
  type: "pass";
  at?: string;
}

/** Swing the finish line. */
export interface SwingLineIntent {
  type: "pivot";
  hold: "A" | "B";
  degrees: number;
  at?: string;
}

/** Play one tick of an arcade run. */
export interface PlayTickIntent {
  type: "tick";
  heading?: number | null;
  at?: string;
}

/** Play the bots' next moment. A view sends this when it has shown the last. */
export interface LetBotActIntent {
  type: "bot";
  at?: string;
}

/** Take back the last decision. At a shared table, a player takes back only their own bid. */
export interface UndoIntent {
  type: "undo";
  at?: string;
}

/** Stop the bots. */
export interface PauseIntent {
  type: "pause";
  at?: string;
}

/** Let the bots play on. */
export interface ResumeIntent {
  type: "resume";
  at?: string;
}

/** Start another game, as a new branch. */
export interface PlayAgainIntent {
  type: "again";
  at?: string;
}

/** Give a seat to a built-in bot, or with None to a person. */
export interface GiveSeatIntent {
  type: "seat";
  player: string;
  bot: string | null;
  at?: string;
}

/** Go on to the arcade's next course. */
export interface NextCourseIntent {
  type: "next-course";
  at?: string;
}

/** Go back to just before the arcade run's last crash. */
export interface BeforeCrashIntent {
  type: "before-crash";
  at?: string;
}

/** Ask where a path would lead. */
export interface PreviewIntent {
  type: "preview";
  path: [number, number][];
  at?: string;
}

/** Ask where the finish line could be swung. */
export interface AskSwingsIntent {
  type: "swings";
  at?: string;
}

/** Ask for a rule's card. */
export interface AskCardIntent {
  type: "card";
  rule: string;
  at?: string;
}

/** Ask how far apart two places are, on the table that is being set up. */
export interface MeasureIntent {
  type: "measure";
  ends: [[number, number], [number, number]];
  at?: string;
}

/** Ask for this moment, or its study, as a file. */
export interface ShareIntent {
  type: "share";
  what: "html" | "ipynb" | "new-lesson" | "page" | "png" | "py" | "svg" | "wormup.json";
  at?: string;
}

/** Step along the line, by a moment or, with `fine`, by a segment. */
export interface WalkIntent {
  type: "walk";
  way: "back" | "first" | "forward" | "last";
  fine?: boolean;
  at?: string;
}

/** Go to the round at a place on a plot. */
export interface JumpIntent {
  type: "jump";
  round: number;
  at?: string;
}

/** Go to a node. */
export interface GoIntent {
  type: "go";
  node: number;
  at?: string;
}

/** Go to where a branch begins, with its own line ahead. */
export interface OpenBranchIntent {
  type: "branch";
  node: number;
  at?: string;
}

/** Set a node's note. */
export interface WriteNoteIntent {
  type: "note";
  node: number;
  text: string;
  at?: string;
}

/** Add back, or forget, the words that a cell wrote over. */
export interface SettleReplacedIntent {
  type: "replaced";
  node: number;
  keep: boolean;
  at?: string;
}

/** Name a branch. */
export interface RenameIntent {
  type: "rename";
  node: number;
  text: string;
  at?: string;
}

/** Make a branch the main line. */
export interface PromoteIntent {
  type: "promote";
  node: number;
  at?: string;
}

/** Delete a branch. */
export interface DeleteIntent {
  type: "delete";
  node: number;
  at?: string;
}

/** Bring back the branch that was deleted last. */
export interface UndeleteIntent {
  type: "undelete";
  at?: string;
}

/** Show the line through a node as ghosts. None stops. */
export interface CompareIntent {
  type: "compare";
  node: number | null;
  at?: string;
}

/** Change one bid of a reveal, and replay the rest as a new branch. */
export interface WhatIfIntent {
  type: "what-if";
  node: number;
  player: string;
  face: number | "X";
  at?: string;
}

/** Draw a mark on the table, or rub one out. */
export interface DrawIntent {
  type: "mark";
  tool: "arrow" | "erase" | "label" | "ring";
  points: [[number, number], [number, number]];
  text?: string;
  at?: string;
}

/** Add the work in another copy of the file, or leave it. */
export interface SettleCopyIntent {
  type: "copy";
  keep: boolean;
  at?: string;
}

/** Close the notice or, with `news`, the news of the file. */
export interface DismissIntent {
  type: "dismiss";
  news?: boolean;
  at?: string;
}

/** Start keeping the study in a new file. */
export interface SaveIntent {
  type: "save";
  at?: string;
}

/** Take up the offer to go on from where the file's last board was, or turn it down. */
export interface CarryOnIntent {
  type: "carry-on";
  accept: boolean;
  at?: string;
}

/** Open the side panel, or shut it. */
export interface OpenPanelIntent {
  type: "panel";
  open: boolean;
  at?: string;
}

/** Change the mode. With `advice`, the panel has the Advice tab, perhaps for perfect play. */
export interface SetModeIntent {
  type: "mode";
  mode: "annotate" | "play" | "present" | "setup";
  advice?: boolean;
  perfectPlay?: boolean;
  at?: string;
}

/** Review the board's line, or close the review. */
export interface OpenReviewIntent {
  type: "review";
  open: boolean;
  at?: string;
}

/** Write the open review into the study, as notes. */
export interface WriteReviewIntent {
  type: "write-review";
  at?: string;
}

/** Turn a player's mistakes in the open review into a lesson. */
export interface PractiseIntent {
  type: "practise";
  player: string;
  at?: string;
}

/** Show the list of the work in the data folder, or hide it. */
export interface ListEarlierIntent {
  type: "list-earlier";
  open: boolean;
  at?: string;
}

/** Turn down the offer of earlier work, which stays in the list. */
export interface DeclineEarlierIntent {
  type: "decline-earlier";
  at?: string;
}

/** Carry on with a file in the data folder. */
export interface OpenEarlierIntent {
  type: "open-earlier";
  file: string;
  at?: string;
}

/** Copy a file out of the data folder, under a name. */
export interface SaveEarlierIntent {
  type: "save-earlier";
  file: string;
  name: string;
  at?: string;
}

/** Delete a file in the data folder. */
export interface DeleteEarlierIntent {
  type: "delete-earlier";
  file: string;
  at?: string;
}

/** Keep the table that has been set up, or discard it. */
export interface LeaveSetUpIntent {
  type: "leave-set-up";
  keep: boolean;
  at?: string;
}

/** Keep a swing that was made out of turn, as a what-if. */
export interface KeepSwingIntent {
  type: "keep-swing";
  hold: "A" | "B";
  degrees: number;
  at?: string;
}

/** Name a seat's team. With no words, it goes by its colour again. */
export interface NameTeamIntent {
  type: "name";
  player: string;
  text: string;
  at?: string;
}

/** Take one team's bid back, unseen, so that it can be given again. */
export interface RebidIntent {
  type: "rebid";
  player: string;
  at?: string;
}

/** Show the next stage of a reveal. */
export interface NextStageIntent {
  type: "stage";
  at?: string;
}

/** Keep this class's game under its name, and go back to where the board opened. */
export interface NewClassIntent {
  type: "new-class";
  at?: string;
}

/** Do what the board suggests after a game. */
export interface TakeNextStepIntent {
  type: "next-step";
  at?: string;
}

/** Have puzzles take the board's place. */
export interface OpenPuzzlesIntent {
  type: "puzzles";
  at?: string;
}

/** Leave the lesson, or the results, that have taken the board's place. */
export interface BackToBoardIntent {
  type: "back";
  at?: string;
}

/** Turn the moment on show into a task. */
export interface MakeTaskIntent {
  type: "make-task";
  at?: string;
}

/** Go to a task, and open its form. With no id, open the list of tasks. */
export interface EditTaskIntent {
  type: "edit-task";
  id: string | null;
  at?: string;
}

/** Change the parts of a task that are given. `hints` has one on each line. */
export interface ChangeTaskIntent {
  type: "change-task";
  id: string;
  kind?: "page" | "play" | "question";
  text?: string;
  hints?: string;
  right?: string;
  rule?: string;
  plot?: "" | "bids" | "chances" | "race";
  you?: string;
  goal?: "lead" | "ring" | "sound" | "survive" | "win";
  rounds?: number | null;
  typed?: boolean;
  number?: string;
  within?: string;
  at?: string;
}

/** Change the parts of a question's choice that are given. */
export interface ChangeChoiceIntent {
  type: "change-choice";
  id: string;
  choice: string;
  label?: string;
  feedback?: string;
  right?: boolean;
  at?: string;
}

/** Add a blank choice to a question. */
export interface AddChoiceIntent {
  type: "add-choice";
  id: string;
  at?: string;
}

/** Take a choice out of a question. */
export interface RemoveChoiceIntent {
  type: "remove-choice";
  id: string;
  choice: string;
  at?: string;
}

/** Make the moves from a task to the moment on show its solution. */
export interface UseMovesIntent {
  type: "use-moves";
  id: string;
  at?: string;
}

/** Put a task one place earlier or later. */
export interface MoveTaskIntent {
  type: "move-task";
  id: string;
  by: -1 | 1;
  at?: string;
}

/** Add a copy of a task after it. */
export interface CopyTaskIntent {
  type: "copy-task";
  id: string;
  at?: string;
}

/** Delete a task. Its moment and its note stay. */
export interface DeleteTaskIntent {
  type: "delete-task";
  id: string;
  at?: string;
}

/** Bring back the task that was deleted last. */
export interface UndeleteTaskIntent {
  type: "undelete-task";
  at?: string;
}

/** Set the study's title. */
export interface NameLessonIntent {
  type: "name-lesson";
  text: string;
  at?: string;
}

/** Do the study's lesson as a student would: all of it, or the one task with this id. */
export interface TryLessonIntent {
  type: "try-lesson";
  id?: string | null;
  at?: string;
}

/** Show the results of the study's lesson, where hand-ins can be dropped. */
export interface OpenResultsIntent {
  type: "results";
  at?: string;
}

/** Return to the Lesson tab, as it was left. */
export interface OpenLessonTabIntent {
  type: "lesson-tab";
  at?: string;
}

/** One piece of a file of `size` bytes. With `more`, other files are to follow it. */
export interface SendFileIntent {
  type: "file";
  name: string;
  size: number;
  offset: number;
  data: string;
  more?: boolean;
  at?: string;
}

/** Forget the hand-ins that have been dropped. */
export interface ClearHandInsIntent {
  type: "clear-hand-ins";
  at?: string;
}

/** Ask for the hand-ins' rows as a CSV file. */
export interface DownloadGradesIntent {
  type: "grades";
  at?: string;
}

/** Show the wrong tries at a task, by one student or by all. With no task, hide them. */
export interface InspectIntent {
  type: "inspect";
  task: number | null;
  student?: number | null;
  lesson?: number;
  at?: string;
}

/** Put one of the wrong tries in some hand-ins on a board. With no number, close the board. */
export interface OpenTryIntent {
  type: "open-try";
  number: number | null;
  at?: string;
}

/** Keep the table that Python is previewing as a what-if, or discard it. */
export interface LeavePreviewIntent {
  type: "leave-preview";
  keep: boolean;
  at?: string;
}

/** Ask for the chances after a change that has not been made. The view gives `id` back. */
export interface TryOutIntent {
  type: "try";
  id: string;
  change: SlideWormIntent | BendWormIntent | MovePostIntent | MovePieceIntent | CrawlIntent;
  at?: string;
}

/** Draw the best choice on the table, or put it away. */
export interface ShowBestIntent {
  type: "best";
  on: boolean;
  at?: string;
}

/** Show the chances while presenting, or hide them. */
export interface ProjectChancesIntent {
  type: "project-chances";
  on: boolean;
  at?: string;
}

/** Go to a moment of the board's line, by its index. */
export interface GoToMomentIntent {
  type: "moment";
  index: number;
  at?: string;
}

/** Go to a task. */
export interface OpenTaskIntent {
  type: "task";
  number: number;
  at?: string;
}

/** Show the list of chapters, or hide it. */
export interface ListChaptersIntent {
  type: "chapters";
  open: boolean;
  at?: string;
}

/** Go on to the next task, and after the last, to the list of chapters. */
export interface NextTaskIntent {
  type: "next";
  at?: string;
}

/** Try the task again. */
export interface RetryIntent {
  type: "retry";
  at?: string;
}

/** Show the next hint, and after the last, the solution. */
export interface HintIntent {
  type: "hint";
  at?: string;
}

/** Pick one of a question's choices, or unpick it. */
export interface PickIntent {
  type: "pick";
  choice: number;
  at?: string;
}

/** Hand in a number, as it was typed. */
export interface TypeAnswerIntent {
  type: "answer";
  text: string;
  at?: string;
}

/** Hand in the choices that are picked. */
export interface CheckIntent {
  type: "check";
  at?: string;
}

/** The swings about one held post. */
export interface Swing {
  arcs: [number, number][];
  toGo: [number, number[]][];
}

/** A face of the die. `why` says why it cannot be chosen, if it cannot. */
export interface FaceChoice {
  face: number | "X";
  why: string | null;
}

/** A hint's words for each way of playing. */
export interface HintByDevice {
  pointer: string;
  touch: string;
  keys: string;
}

/** Choose a bid for `colour`. */
export interface BidPrompt {
  kind: "bid";
  faces: FaceChoice[];
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Choose X's number. If it is `staged`, the key for the next stage takes the best. */
export interface TakePrompt {
  kind: "take";
  faces: FaceChoice[];
  staged: boolean;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Lay segments, along the `arcs`. With `steer`, the board does not offer to find the way. */
export interface MovePrompt {
  kind: "move";
  arcs: [number, number][];
  laid: number;
  reverse: boolean;
  blocked: boolean;
  steer: boolean;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Swing the finish line, or leave it. */
export interface PivotPrompt {
  kind: "pivot";
  swings: Record<"A" | "B", Swing>;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Wait `pause` milliseconds, and let the bots act. Bots that play `alone` can be paused. */
export interface BotPrompt {
  kind: "bot";
  pause: number;
  alone: boolean;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Somebody else is to act. */
export interface WaitPrompt {
  kind: "wait";
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** The bots are waiting to be let play. */
export interface PausedPrompt {
  kind: "paused";
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** The game has ended. `colour` is the winner. `offer` names a step that the board suggests. */
export interface OverPrompt {
  kind: "over";
  reviewable: boolean;
  offer: string;
  nextRival: boolean;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Mark the table. */
export interface AnnotatePrompt {
  kind: "annotate";
  hints: Record<"arrow" | "erase" | "label" | "ring", string | HintByDevice>;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** A colour's row in the set-up form. */
export interface FormPlayer {
  colour: string;
  seated: boolean;
  resting: number | "X" | null;
}

/** The options that a table is being set up with. */
export interface RuleOptions {
  numbers: number[];
  resting: (number | "X")[];
  reverse: "any" | "blocked";
  idleXPivots: boolean;
  swingWins: boolean;
}

/** An obstacle's or a power-up's row in the set-up form. */
export interface FormPiece {
  kind: "invincible" | "patrol" | "push" | "rock" | "speed" | "wall";
  at: [number, number];
}

/** The side panel's controls in set-up. `spots` are the places that are at fault. */
export interface SetUpForm {
  players: FormPlayer[];
  rules: RuleOptions;
  pieces: FormPiece[];
  spots: [number, number][];
}

/** Set the table up. `fault` says what is wrong with it so far. */
export interface SetUpPrompt {
  kind: "setup";
  form: SetUpForm;
  fault: string;
  measuringHint: string | HintByDevice;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Steer an arcade run. It has `crashed` once a life has been lost. */
export interface ArcadePrompt {
  kind: "arcade";
  crashed: boolean;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** An arcade run has ended. `next` is the name of the course that it has opened. */
export interface EndedPrompt {
  kind: "ended";
  won: boolean;
  stars: number;
  crashed: boolean;
  next: string | null;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** One stage of a reveal. `button` says what the next will show. */
export interface StagePrompt {
  kind: "stage";
  button: string;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Keep the table that Python is previewing, or discard it. */
export interface PreviewPrompt {
  kind: "preview";
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** An answer that a question offers, with its key. */
export interface Choice {
  label: string;
  key: string;
  colour: string | null;
  picked: boolean;
}

/** Answer a question. */
export interface AskPrompt {
  kind: "ask";
  several: boolean;
  choices: Choice[];
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Type the answer to a question. */
export interface NumberPrompt {
  kind: "number";
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Read a lesson's page, and go on. */
export interface PagePrompt {
  kind: "page";
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** How a try at a task went. */
export interface VerdictPrompt {
  kind: "verdict";
  tone: "fault" | "right" | "shown" | "wrong";
  html: string;
  winner: string | null;
  text: string;
  hint: string | HintByDevice;
  rule: string;
  colour: string | null;
}

/** Come in under a name. */
export interface JoinIntent {
  type: "join";
  code: string;
  name: string;
  at?: string;
}

/** Ask the teacher for the seat whose name was just typed, or with `asking` false, give up. */
export interface ClaimIntent {
  type: "claim";
  asking: boolean;
  at?: string;
}

/** An intent for the board on the sender's screen. It is stale if that is another by now. */
export interface OnBoardIntent {
  type: "on-board";
  screen: string;
  intent: BidIntent | TakeNumberIntent | LaySegmentIntent | CrawlIntent | LayRouteIntent | ReverseWormIntent | PassTurnIntent | SwingLineIntent | PlayTickIntent | LetBotActIntent | UndoIntent | PauseIntent | ResumeIntent | PlayAgainIntent | GiveSeatIntent | NextCourseIntent | BeforeCrashIntent | PreviewIntent | AskSwingsIntent | AskCardIntent | MeasureIntent | ShareIntent | WalkIntent | JumpIntent | GoIntent | OpenBranchIntent | WriteNoteIntent | SettleReplacedIntent | RenameIntent | PromoteIntent | DeleteIntent | UndeleteIntent | CompareIntent | WhatIfIntent | DrawIntent | SettleCopyIntent | DismissIntent | SaveIntent | CarryOnIntent | OpenPanelIntent | SetModeIntent | OpenReviewIntent | WriteReviewIntent | PractiseIntent | ListEarlierIntent | DeclineEarlierIntent | OpenEarlierIntent | SaveEarlierIntent | DeleteEarlierIntent | SlideWormIntent | BendWormIntent | MovePostIntent | MovePieceIntent | AddPieceIntent | ResizePieceIntent | RemovePieceIntent | TogglePlayerIntent | SetRestingIntent | SetRulesIntent | LeaveSetUpIntent | KeepSwingIntent | NameTeamIntent | RebidIntent | NextStageIntent | NewClassIntent | TakeNextStepIntent | OpenPuzzlesIntent | BackToBoardIntent | MakeTaskIntent | EditTaskIntent | ChangeTaskIntent | ChangeChoiceIntent | AddChoiceIntent | RemoveChoiceIntent | UseMovesIntent | MoveTaskIntent | CopyTaskIntent | DeleteTaskIntent | UndeleteTaskIntent | NameLessonIntent | TryLessonIntent | OpenResultsIntent | OpenLessonTabIntent | SendFileIntent | ClearHandInsIntent | DownloadGradesIntent | InspectIntent | OpenTryIntent | LeavePreviewIntent | TryOutIntent | ShowBestIntent | ProjectChancesIntent | GoToMomentIntent | OpenTaskIntent | ListChaptersIntent | NextTaskIntent | RetryIntent | HintIntent | PickIntent | TypeAnswerIntent | CheckIntent;
  at?: string;
}

/** Show this screen in one of the view's `languages`. */
export interface ChooseLanguageIntent {
  type: "language";
  language: string;
  at?: string;
}

/** Begin a new class. With no name, it goes by its number. */
export interface StartClassIntent {
  type: "start-class";
  name?: string | null;
  at?: string;
}

/** Go back to a class. */
export interface OpenClassIntent {
  type: "open-class";
  number: number;
  at?: string;
}

/** Say that the class which the room is asking about is back. */
export interface SameClassIntent {
  type: "same-class";
  number: number;
  at?: string;
}

/** Change a class's name. */
export interface RenameClassIntent {
  type: "rename-class";
  number: number;
  name: string;
  at?: string;
}

/** Delete a class, with its students and all that they have done. */
export interface DeleteClassIntent {
  type: "delete-class";
  number: number;
  at?: string;
}

/** Let no more students in, or let them in again. */
export interface LockIntent {
  type: "lock";
  locked: boolean;
  at?: string;
}

/** Change the code. Those who are in stay in. */
export interface NewCodeIntent {
  type: "new-code";
  at?: string;
}

/** Move the room to another of this computer's addresses. */
export interface ListenIntent {
  type: "listen";
  address: string;
  at?: string;
}

/** Change a student's name. */
export interface RenameStudentIntent {
  type: "rename-student";
  student: number;
  name: string;
  at?: string;
}

/** Take a student out of the room. */
export interface RemoveStudentIntent {
  type: "remove-student";
  student: number;
  at?: string;
}

/** Take out a student and all who joined later and have not played, and change the code. */
export interface ClearFloodIntent {
  type: "clear-flood";
  student: number;
  at?: string;
}

/** Give seats to the devices that show these numbers, or refuse them. */
export interface SettleClaimsIntent {
  type: "settle-claims";
  checks: number[];
  accept: boolean;
  at?: string;
}

/** Rehearse with this many pretend students, or with none, end the rehearsal. */
export interface PretendIntent {
  type: "pretend";
  count: number;
  at?: string;
}

/** Play at tables, with a built-in bot in the empty seats. */
export interface StartTablesIntent {
  type: "start-tables";
  seats: number;
  bot: string;
  seconds: number | null;
  at?: string;
}

/** Play one game in teams. */
export interface StartTogetherIntent {
  type: "start-together";
  teams: number;
  at?: string;
}

/** Ask one of the questions on offer. */
export interface StartAskingIntent {
  type: "start-asking";
  question: string;
  player?: string | null;
  at?: string;
}

/** Have everyone work through the tutorial. */
export interface StartTutorialIntent {
  type: "start-tutorial";
  at?: string;
}

/** Have everyone work through one of the lessons whose files have been opened. */
export interface StartLessonIntent {
  type: "start-lesson";
  lesson: number;
  at?: string;
}

/** Carry on with an earlier activity. */
export interface ReturnToIntent {
  type: "return-to";
  activity: number;
  at?: string;
}

/** Begin the activity again. What the class has done so far is kept. */
export interface StartAfreshIntent {
  type: "start-afresh";
  activity: number;
  at?: string;
}

/** Stop every phone, or let them go on. */
export interface PauseActivityIntent {
  type: "pause-activity";
  paused: boolean;
  at?: string;
}

/** Give each student an animal's name in the teacher's view, or their own again. */
export interface HideNamesIntent {
  type: "hide-names";
  hidden: boolean;
  at?: string;
}

/** Show one table large, or with `review` a copy of its game. None shows them all again. */
export interface ProjectIntent {
  type: "project";
  table: number | null;
  review?: boolean;
  at?: string;
}

/** Put a student in a seat. Whoever had it takes the student's. */
export interface MoveStudentIntent {
  type: "move-student";
  student: number;
  table: number;
  player: string;
  at?: string;
}

/** Make the choice for whoever is holding a table up, if it is still that turn. */
export interface ChooseForIntent {
  type: "choose-for";
  table: number;
  turn: string;
  at?: string;
}

/** Put a student in another team. */
export interface MoveToTeamIntent {
  type: "move-to-team";
  student: number;
  team: string;
  at?: string;
}

/** Count the votes that are in. */
export interface CloseVoteIntent {
  type: "close-vote";
  at?: string;
}

/** Take no more answers, and plot them. */
export interface ShowAnswersIntent {
  type: "show-answers";
  at?: string;
}

/** Keep a lesson to its first tasks. None opens them all. */
export interface PaceIntent {
  type: "pace";
  tasks: number | null;
  at?: string;
}

/** Forget a lesson's file. Its results stay. */
export interface RemoveLessonIntent {
  type: "remove-lesson";
  lesson: number;
  at?: string;
}

/** An intent for the hand-ins on the Results tab. */
export interface OnHandInsIntent {
  type: "hand-ins";
  intent: SendFileIntent | ClearHandInsIntent | DownloadGradesIntent | InspectIntent;
  at?: string;
}

/** Plot the bids of one class against theory, or compare several. With none, it is this one. */
export interface PlotBidsIntent {
  type: "plot-bids";
  classes?: number[];
  at?: string;
}

/** Ask for the rows of some classes as a CSV file. With none, it is this one. */
export interface ExportIntent {
  type: "export";
  what: "bids" | "results";
  classes?: number[];
  at?: string;
}

/** Ask for the secret address of the teacher's view. */
export interface AskLinkIntent {
  type: "link";
  at?: string;
}

/** Change the secret address of the teacher's view. Any other tab that had it is shut out. */
export interface NewLinkIntent {
  type: "new-link";
  at?: string;
}

/** Close a piece of news. */
export interface DismissNewsIntent {
  type: "dismiss-news";
  text: string;
  at?: string;
}

/** A table, with only as much as shows when it is drawn small. */
export interface Miniature {
  worms: Record<string, [number, number][]>;
  finish: [[number, number], [number, number]];
  obstacles: ObstacleShape[];
  box: [number, number, number, number];
}

/** A seat at a table. With no `student`, a bot has it. */
export interface TableSeat {
  colour: string;
  name: string;
  student: number | null;
  here: boolean;
  waitedFor: boolean;
}

/** One table at a glance. It is `held_up` once it has waited long for somebody. */
export interface TableCard {
  number: number;
  picture: Miniature;
  seats: TableSeat[];
  status: string;
  state: "held-up" | "over" | "playing";
  turn: string;
}

/** The class at its tables, and the one that is `projected`. */
export interface TablesOverview {
  kind: "tables";
  tables: TableCard[];
  projected: number | null;
  reviewing: boolean;
  number: number;
  title: string;
  status: string;
  paused: boolean;
}

/** A student in a team. */
export interface TeamMember {
  student: number;
  name: string;
  here: boolean;
}

/** A team, and how many of its members have voted. */
export interface Team {
  colour: string;
  name: string;
  members: TeamMember[];
  votes: string;
}

/** The teams of one game. The vote `can_close` once any is waiting to be counted. */
export interface TogetherOverview {
  kind: "together";
  teams: Team[];
  canClose: boolean;
  number: number;
  title: string;
  status: string;
  paused: boolean;
}

/** A figure as BokehJS's `embed_item` takes it. Only BokehJS reads its `doc`. */
export interface BokehItem {
  doc: unknown;
  root_id: string;
  target_id: string | null;
  version: string;
}

/** A figure, and the bundles of BokehJS that it needs, in order. */
export interface EmbeddedPlot {
  item: BokehItem;
  bundles: string[];
  ours: boolean;
  title: string;
  caption: string;
  byRound: boolean;
  name: string;
  node: number | null;
  fault: string;
}

/** A question, and who has yet to answer it. The answers are in the plot, once it is shown. */
export interface PollOverview {
  kind: "poll";
  shown: boolean;
  answered: number;
  yetToAnswer: string[];
  plot: EmbeddedPlot | null;
  number: number;
  title: string;
  status: string;
  paused: boolean;
}

/** One student's way through a lesson. `stuck` says why they seem to be, if they do. */
export interface LearnerRow {
  student: number;
  name: string;
  here: boolean;
  at: number | null;
  marks: ("helped" | "hinted" | "new" | "solved" | "tried")[];
  times: string[];
  stuck: string;
  summary: string;
}

/** A wrong try, with everybody who made it. */
export interface WrongTryCard {
  who: string;
  text: string;
  picture: Miniature | null;
}

/** The wrong tries at one task. */
export interface WrongTries {
  heading: string;
  tries: WrongTryCard[];
  status: string;
}

/** The grid of students and tasks. With `open_tasks`, the class is kept to that many. */
export interface LessonOverview {
  kind: "lesson";
  tasks: string[];
  learners: LearnerRow[];
  openTasks: number | null;
  inspected: WrongTries | null;
  number: number;
  title: string;
  status: string;
  paused: boolean;
}

/** Go on as the student whose progress is to be stored under `key`. Their parts open next. */
export interface OpenProgress {
  kind: "progress";
  key: string;
  saved: Record<string, string>;
}

/** Open a lesson, or a board from what was `saved` under `key` or from a student's `file`. */
export interface OpenPart {
  kind: "open";
  part: number;
  key: string;
  saved: string | null;
  file: string;
  paused: boolean;
}

/** An intent for one part's app, which reads it. */
export interface SendIntent {
  kind: "intent";
  part: number;
  id: string;
  intent: Record<string, unknown>;
}

/** Speak this `language`, and show each of the `parts` in its own. */
export interface SetLanguage {
  kind: "language";
  language: string;
  parts: string[];
}

/** Another tab has saved this student's progress. */
export interface StoredElsewhere {
  kind: "stored";
  text: string;
}

/** Ask for the progress in every lesson, as a file. */
export interface MakeHandIn {
  kind: "hand-in";
  id: string;
  learner: string;
  learnerId: string;
  otherIds: string[];
}

/** Ask whose hand-in this is. */
export interface ReadHandIn {
  kind: "read-hand-in";
  id: string;
  data: string;
}

/** There is time to save, and for one job. If the student is `leaving`, saving cannot wait. */
export interface Idle {
  kind: "idle";
  leaving: boolean;
}

/** A language's code, and its translation of each phrase that is in the page's own source. */
export interface Words {
  language: string;
  phrases: Record<string, string>;
}

/** One game, lesson or class. It was last `changed` at an ISO 8601 time. */
export interface KeptFile {
  id: string;
  title: string;
  detail: string;
  changed: string;
  canOpen: boolean;
  inUse: boolean;
}

/** The `offer` to carry on, and while the list is open, its `files`. */
export interface EarlierWork {
  offer: KeptFile | null;
  files: KeptFile[] | null;
  told: string;
}

/** What a host sends beside an app's view: the page's phrases, and its owner's earlier work. */
export interface HostParts {
  words: Words;
  earlier: EarlierWork | null;
}

/** A player's name, colours and symbol. The symbol is an SVG path, one unit across. */
export interface LookView {
  name: string;
  fill: string;
  light: string;
  dark: string;
  ink: string;
  symbol: string;
}

/** What seldom changes. `bots` are those that the viewer may seat, and `title` is a lesson's. */
export interface Settings {
  looks: Record<string, LookView>;
  bots: string[];
  levels: string[];
  plotsBeside: boolean;
  speed: "fast" | "gentle" | "step" | "usual";
  title: string;
  canAdvise: boolean;
  canAuthor: boolean;
  hasPuzzles: boolean;
  formats: ("html" | "ipynb" | "new-lesson" | "page" | "png" | "py" | "svg" | "wormup.json")[];
  leave: string;
  inRoom: boolean;
}

/** A rule's words: the game's own, and our ruling. */
export interface RuleView {
  title: string;
  published: string;
  house: string;
}

/** Names for what a view shows, which an intent gives back so that nothing plays twice. */
export interface Stamps {
  moment: string;
  round: string;
  turn: string;
}

/** A power-up that is still on the table. */
export interface PowerUpShape {
  at: [number, number];
  kind: string;
  look: [string, string];
}

/** A power-up that a worm has collected, with the segments that it still lasts for. */
export interface Effect {
  colour: string;
  kind: string;
  left: number;
  look: [string, string];
}

/** An arrow, a ring or a label, at its points on the table. */
export interface Mark {
  kind: "arrow" | "label" | "ring";
  points: [number, number][];
  text: string;
}

/** Everything on the table that can move. */
export interface Pieces {
  worms: Record<string, [number, number][]>;
  finish: [[number, number], [number, number]];
  obstacles: ObstacleShape[];
}

/** A whole table. `everything` frames all of it, and `action` the part that matters now. */
export interface Scene {
  worms: Record<string, [number, number][]>;
  finish: [[number, number], [number, number]];
  obstacles: ObstacleShape[];
  powerUps: PowerUpShape[];
  effects: Effect[];
  start: [[number, number], [number, number]];
  edges: [number, number, number, number];
  everything: [number, number, number, number];
  wormsNear: [number, number, number, number];
  action: [number, number, number, number];
  marks: Mark[];
  ghosts: Pieces | null;
}

/** The beats that lead to a scene from the node `origin`. With no origin, the view jumps. */
export interface Trail {
  origin: number | null;
  beats: (StepBeat | ReverseBeat | GlideBeat | SwingBeat)[];
}

/** A player's seat. `correction` is the label for taking its bid back, if that can be done. */
export interface SeatView {
  colour: string;
  name: string;
  bot: string | null;
  die: "blank" | "cancelled" | "sealed" | "shown";
  face: number | "X" | null;
  note: string;
  toGo: number | null;
  active: boolean;
  you: boolean;
  correction: string;
}

/** A die in the order of turns. A `slot` is a number that X may take. */
export interface RevealedTurn {
  colour: string;
  face: number | "X";
  number: number;
  slot: boolean;
  now: boolean;
}

/** A die that earned no turn. */
export interface RevealedBid {
  colour: string;
  face: number | "X";
}

/** The last bids, at a glance. */
export interface Reveal {
  round: number;
  order: RevealedTurn[];
  out: RevealedBid[];
}

/** Some words, and the id of the rule behind them. */
export interface Sentence {
  text: string;
  rule: string;
}

/** How much of a power-up is left. */
export interface Gauge {
  kind: string;
  left: number;
  of: number;
}

/** An arcade run's lives and clock. `hit` is the tick of the last hit, while its grace lasts. */
export interface Dashboard {
  lives: number;
  seconds: number;
  hit: number | null;
  effects: Gauge[];
}

/** Whether a study is in a file. */
export interface Saving {
  status: "failed" | "kept" | "none" | "unsaved";
  file: string;
  news: string;
  copy: string;
}

/** A link in a notice, and the intent that it sends. */
export interface NoticeAction {
  label: string;
  intent: CompareIntent | UndeleteIntent | CarryOnIntent;
}

/** Something that the owner is told, with a way to act on it and a way to close it. */
export interface NoticeView {
  text: string;
  action: NoticeAction | null;
  dismiss: DismissIntent | CarryOnIntent;
}

/** The state of the study editor, which only a board's owner has. */
export interface Editor {
  panel: boolean;
  behind: boolean;
  listed: number;
  differs: string | null;
  dashed: boolean;
  undelete: boolean;
  isALesson: boolean;
  saving: Saving;
  notices: NoticeView[];
}

/** The task in hand. `help` is what the button for more help says, if there is any more. */
export interface LessonView {
  number: number;
  listing: boolean;
  html: string;
  hint: string;
  help: string;
  fault: string;
  hidden: ("bids" | "round" | "rule" | "seats" | "to_go")[];
  hasMore: boolean;
  tally: string;
}

/** What changes at nearly every click. `plotted` is where the node lies on the race plot. */
export interface State {
  stamps: Stamps;
  node: number;
  round: number;
  scene: Scene;
  trail: Trail;
  seats: SeatView[];
  reveal: Reveal | null;
  said: Sentence;
  prompt: BidPrompt | TakePrompt | MovePrompt | PivotPrompt | BotPrompt | WaitPrompt | PausedPrompt | OverPrompt | AnnotatePrompt | SetUpPrompt | ArcadePrompt | EndedPrompt | StagePrompt | PreviewPrompt | AskPrompt | NumberPrompt | PagePrompt | VerdictPrompt;
  undo: boolean;
  mode: "annotate" | "lesson" | "play" | "present" | "setup";
  title: string;
  annotated: boolean;
  ahead: boolean;
  plotted: number;
  run: Dashboard | null;
  editor: Editor | null;
  lesson: LessonView | null;
}

/** The note at this moment, and the words that a cell has written over. */
export interface Note {
  source: string;
  html: string;
  replaced: string;
}

/** A bid in the outline, with the faces that it could have been. */
export interface OutlineDie {
  colour: string;
  face: number | "X";
  out: boolean;
  legal: (number | "X")[];
  label: string;
  question: string;
}

/** A move in the outline. */
export interface OutlineMoment {
  id: number;
  text: string;
  noted: boolean;
}

/** A row at a fork. One that `ends` stands for a line with no moves of its own to rename. */
export interface Branch {
  id: number;
  label: string;
  named: boolean;
  ends: boolean;
  main: boolean;
  on: boolean;
}

/** A place where branches leave the line. */
export interface Fork {
  heading: string;
  branches: Branch[];
}

/** A round in the outline. Only the round on screen has its moments. */
export interface OutlineRound {
  id: number;
  heading: string;
  noted: boolean;
  dice: OutlineDie[];
  hit: string[];
  moments: OutlineMoment[];
  forks: Fork[];
}

/** A window on the board's line. `earlier` and `later` are the nodes just outside it. */
export interface Outline {
  earlier: number | null;
  later: number | null;
  rounds: OutlineRound[];
}

/** The chances after the change that a page has tried out. An impossible one has none. */
export interface Tried {
  id: string;
  isDone: boolean;
  chances: number[] | null;
}

/** The seats' chances in per cent, by the swing about one held post, and the `best` swing. */
export interface ShadedArc {
  chances: [number, number[]][];
  best: number;
}

/** All that a page needs to follow a dragged post by itself. They are shaded for `player`. */
export interface ShadedArcs {
  player: string;
  swings: Record<"A" | "B", Swing>;
  shades: Record<"A" | "B", ShadedArc>;
}

/** The chance that one choice leaves, and the intent that makes that choice. */
export interface ChoiceChance {
  chance: number;
  win: number;
  text: string;
  detail: string;
  intent: BidIntent | TakeNumberIntent | LaySegmentIntent | CrawlIntent | LayRouteIntent | ReverseWormIntent | PassTurnIntent | SwingLineIntent | PlayTickIntent;
  route: [number, number][];
  finish: [[number, number], [number, number]] | null;
  chances: number[] | null;
}

/** A player's best choice, and the reason for it. */
export interface BestChoice {
  player: string;
  choice: ChoiceChance;
  why: string;
}

/** The chances at the table on show, by seat. While there are none, `status` says why. */
export interface ChancesBar {
  title: string;
  status: string;
  isWorking: boolean;
  players: string[];
  chances: number[] | null;
  tried: Tried | null;
  arcs: ShadedArcs | null;
  offersBest: boolean;
  showsBest: boolean;
  best: BestChoice | null;
  bestStatus: string;
}

/** One player's chance. */
export interface PlayerChance {
  chance: number;
  win: number;
  colour: string;
}

/** The Advice tab. `status` says what it is waiting for. A table has to be kept to be played. */
export interface AdviceTab {
  status: string;
  canPlay: boolean;
  title: string;
  isPerfectPlay: boolean;
  chances: PlayerChance[];
  standoff: string;
  why: string;
  player: string | null;
  heading: string;
  choices: ChoiceChance[];
  assumes: string;
}

/** What a player's choices and luck came to. `practise` names a lesson, if they erred. */
export interface ReviewPlayer {
  colour: string;
  choice: string;
  luck: string;
  practise: string;
}

/** A mistake or a turning point. It is `here` if the board is at its node. */
export interface ReviewMoment {
  node: number;
  colour: string;
  text: string;
  mistake: boolean;
  here: boolean;
}

/** The review of a game, or the share that is done. It is `written` once it is in the notes. */
export interface ReviewView {
  progress: number;
  status: string;
  players: ReviewPlayer[];
  moments: ReviewMoment[];
  written: boolean;
  assumes: string;
}

/** All that comes from background work. */
export interface AdviceView {
  bar: ChancesBar | null;
  tab: AdviceTab | null;
  review: ReviewView | null;
  change: string;
  plots: Record<string, string>;
}

/** A task in the lesson's list, with the first thing that is wrong with it. */
export interface ListedTask {
  id: string;
  kind: "page" | "play" | "question";
  title: string;
  fault: string;
}

/** One of a question's choices. */
export interface FormChoice {
  id: string;
  label: string;
  feedback: string;
  right: boolean;
}

/** The task that is being edited. `note` is what a page with no words of its own shows. */
export interface TaskForm {
  id: string;
  number: number;
  node: number;
  kind: "page" | "play" | "question";
  text: string;
  note: string;
  hints: string;
  right: string;
  rule: string;
  plot: string;
  players: string[];
  you: string;
  goal: "lead" | "ring" | "sound" | "survive" | "win";
  rounds: number | null;
  moves: string;
  otherMoves: boolean;
  typed: boolean;
  answer: string;
  within: string;
  choices: FormChoice[];
  faults: string[];
  remarks: string[];
}

/** A study as a lesson. With no tasks, it has this many `pages` of notes. */
export interface LessonTab {
  title: string;
  count: number;
  pages: number;
  tasks: ListedTask[];
  form: TaskForm | null;
  canUndelete: boolean;
}

/** A task in the list of chapters. One that is solved may have the ISO 8601 time `when`. */
export interface TaskRow {
  number: number;
  name: string;
  solved: boolean;
  when: string;
}

/** Tasks in a row that are listed together. */
export interface Chapter {
  title: string;
  tasks: TaskRow[];
}

/** One moment of a rule card's example. */
export interface CardFrame {
  node: number;
  round: number;
  scene: Scene;
  trail: Trail;
  reveal: Reveal | null;
  plotted: number;
  said: string;
  note: string;
  sources: Record<string, Record<string, (number | string | null)[]>>;
}

/** A rule, with an example that the page steps through by itself from the frame `opens`. */
export interface Card {
  title: string;
  published: string;
  house: string;
  note: string;
  opens: number;
  frames: CardFrame[];
}

/** A cell of a table of payoffs, with its small print. Its `payoff` sets its shade. */
export interface PayoffCell {
  text: string;
  detail: string;
  payoff: number | null;
}

/** A table of payoffs, with its headings in the first row and column, and whose each row is. */
export interface Payoffs {
  cells: PayoffCell[][];
  colours: string[];
  caption: string;
  place: number;
}

/** One lesson's grid, or the wrong tries that are `inspected` in its place. */
export interface TaskGrid {
  title: string;
  status: string;
  tasks: string[];
  learners: LearnerRow[];
  inspected: WrongTries | null;
}

/** One answer to a question, and how many gave it at their first try. */
export interface AnswerBar {
  label: string;
  times: number;
  isRight: boolean;
}

/** How a question was answered. */
export interface QuestionTally {
  heading: string;
  bars: AnswerBar[];
}

/** A class's hand-ins, and each file that is `unread`, with the reason. */
export interface HandInGrid {
  lessons: TaskGrid[];
  unread: [string, string][];
  opened: string;
  tallies: QuestionTally[][];
  takesFiles: boolean;
  leave: string;
}

/** All that one viewer sees. Its parts change at different rates, and may be sent apart. */
export interface View extends Partial<HostParts> {
  settings: Settings;
  rulebook: Record<string, RuleView>;
  state: State | null;
  note: Note | null;
  outline: Outline | null;
  advice: AdviceView | null;
  authoring: LessonTab | null;
  chapters: Chapter[];
  card: Card | null;
  payoffs: Payoffs | null;
  grid: HandInGrid | null;
  plots: EmbeddedPlot[];
  sources: Record<string, Record<string, (number | string | null)[]>>;
}

/** Where each segment of a previewed move would be laid. */
export interface RoutePreview {
  points: [number, number][];
  wins: boolean;
}

/** A measurement. `way` is a worm on its way through the gap, unless that is `blocked`. */
export interface Tape {
  ends: [[number, number], [number, number]];
  way: [number, number][];
  blocked: boolean;
  text: string;
  verdict: string;
}

/** A file for the viewer to keep. */
export interface Download {
  name: string;
  data: string;
}

/** How far a file that takes a while has got, from 0 to 1. */
export interface Making {
  share: number;
  words: string;
}

/** An empty reply means that the intent was carried out. */
export interface Reply {
  stale?: boolean;
  refusal?: Sentence | null;
  error?: string | null;
  route?: RoutePreview | null;
  swings?: Record<"A" | "B", Swing> | null;
  card?: Card | null;
  tape?: Tape | null;
  download?: Download | null;
  making?: Making | null;
  link?: string | null;
}

/** The door, as a visitor sees it. */
export interface Entry {
  words: string;
  taken: string;
  check: number | null;
}

/** The seconds that are left for a choice. */
export interface Countdown {
  left: number;
  of: number;
}

/** Who a student is, and where. With no board, `words` say what they are waiting for. */
export interface StudentView {
  name: string;
  words: string;
  colour: string | null;
  notice: string;
  clock: Countdown | null;
}

/** A QR code, as an SVG path of lines one unit thick, in a square of `size` units. */
export interface QrCode {
  size: number;
  path: string;
}

/** How to get in. `reach` says who can, and `help` what to try when nobody has. */
export interface DoorView {
  url: string;
  qr: QrCode;
  locked: boolean;
  reach: string;
  help: string;
  address: string;
  addresses: [string, string][];
}

/** A class, with the day that it first met and the time that it was last here, in ISO 8601. */
export interface ClassRow {
  number: number;
  name: string;
  date: string;
  lastActive: string;
}

/** The room's classes, the newest first. `name` is that of the one on the screens. */
export interface ClassesView {
  name: string;
  rows: ClassRow[];
  present: number;
  toRead: number;
  asking: number | null;
  recognised: number | null;
  isRehearsal: boolean;
}

/** A student in the teacher's list. */
export interface StudentRow {
  number: number;
  name: string;
  here: boolean;
  hasPlayed: boolean;
}

/** A device that asks for a student's seat. It is `sure` if no other has or wants that seat. */
export interface SeatClaim {
  check: number;
  text: string;
  sure: boolean;
}

/** Something to ask the class. With `players`, it is what one of them should bid. */
export interface QuestionOffer {
  id: string;
  group: string;
  label: string;
  players: string[];
}

/** What the teacher can start, and the earlier activities that she can return to. */
export interface Menu {
  bots: string[];
  questions: QuestionOffer[];
  earlier: [number, string][];
  lessons: [number, string][];
}

/** The plot of some classes' bids, or the `status` that says why there is none. */
export interface BidsPlot {
  classes: number[];
  status: string;
  plot: EmbeddedPlot | null;
}

/** All that one person in a room sees. `screen` names the `board`, and changes with it. */
export interface RoomView extends Partial<HostParts> {
  looks: Record<string, LookView>;
  languages: string[];
  alert: string;
  screen: string;
  board: View | null;
  entry: Entry | null;
  desk: StudentView | null;
  door: DoorView | null;
  classes: ClassesView | null;
  hidesNames: boolean;
  students: StudentRow[];
  claims: SeatClaim[];
  news: string[];
  activity: TablesOverview | TogetherOverview | PollOverview | LessonOverview | null;
  menu: Menu | null;
  results: BidsPlot | null;
  handIns: HandInGrid | null;
}

/** A hand-in as text, and whose it is. One from release 0.1.0 has no `learner_id`. */
export interface HandInText {
  learner: string;
  learnerId: string | null;
  otherIds: string[];
  text: string;
}

/** News of one part. `view` has what has changed, and all of it if the part has just `opened`. */
export interface PageFrame {
  part: number | null;
  view: Record<string, unknown> | null;
  opened: boolean;
  reply: [string, Reply] | null;
  store: [string, string] | null;
  handIn: HandInText | null;
  fault: string;
}
