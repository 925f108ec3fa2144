// An exported page's state: who is at it, how far Python has got, and each live part.
import { blobAsBase64, textAsBase64 } from "../browser/base64";
import { download } from "../browser/download";
import { randomId } from "../browser/randomId";
import type { HandInText, Intent, PageFrame, View, Words } from "../protocol";
import { sayWith } from "../words";
import { firstOffered } from "./language";
import { PageStorage } from "./pageStorage";
import { type PythonListener, PythonWorker } from "./python/pythonWorker";
import { WorkerTransport } from "./python/workerTransport";
import { keyOf, newStudent, progressKey, type Student, Students } from "./students";

/** What the export says of the page. A card or a plot has its `views`, by language. */
interface Contents {
  parts: {
    kind: "board" | "lesson" | "puzzles" | "fixed";
    key: string;
    views: Record<string, View>;
    /** Its own `language=`, which gives way only to the student's choice. */
    language: string | null;
    /** In an app, the screen that it is on. */
    screen: string;
  }[];
  files: number;
  /** The teacher's own, for a student who wants none that the page has. */
  language: string;
  /** Whether the lessons were given that language, so that the browser's is not asked. */
  languageIsFixed: boolean;
  words: Record<string, Words>;
}

export interface Part {
  kind: Contents["parts"][number]["kind"];
  /** A new one each time that the part is opened. */
  transport?: WorkerTransport;
  fault?: string;
  /** The game that was here before a file was opened. An empty one is the teacher's. */
  earlier?: string;
}

/** Who is to go on, with the `former` students who were they, and a hand-in that they brought. */
export interface Arrival {
  student: Student;
  former: Student[];
  handIn?: HandInText;
}

/** One more than Python will read, so that it can say that a file is too large. */
const MOST_BYTES = 20_000_001;

/** Bytes, so that Python can read a file however it was saved. */
const upload = (data: Blob | string) => blobAsBase64(new Blob([data]).slice(0, MOST_BYTES));

export class Homework implements PythonListener {
  readonly parts: Part[];
  readonly storage = new PageStorage();
  readonly students = new Students(this.storage);
  student = this.students.putFirst(this.students.last ?? newStudent(""));
  language = "";
  say = sayWith();
  /** How much of the start is done, from 0 to 1. */
  progress = 0;
  restarted = false;
  failure = "";
  onChange = () => {};

  private readonly python: PythonWorker;
  private readonly waiting = new Map<string, (frame: PageFrame) => void>();
  /** What was stored under each of the student's keys when Python last knew of it. */
  private readonly known = new Map<string, string | null>();
  private readonly opening = new Map<number, string | undefined>();

  private readonly shown = new Set<number>();

  constructor(private readonly contents: Contents) {
    this.python = new PythonWorker(
      this,
      contents.parts.every(({ screen }) => screen),
    );
    this.parts = contents.parts.map(({ kind }) => ({ kind }));
    this.followStudent();
    if (this.parts.every(({ transport }) => transport)) {
      this.progress = 1;
      return;
    }
    this.python.start();
    this.openAll();
    this.storage.watch(() => this.followOtherTabs());
    addEventListener("focus", () => this.parts.forEach((_, part) => void this.catchUp(part)));
    document.addEventListener("visibilitychange", () =>
      this.python.send({ kind: "idle", leaving: true }),
    );
  }

  get languages() {
    return Object.keys(this.contents.words);
  }

  get hasLesson() {
    return this.parts.some(({ kind }) => kind === "lesson");
  }

  partsOn(screen: string) {
    return this.contents.parts.flatMap((part, k) => (screen && part.screen === screen ? [k] : []));
  }

  /** Puzzles are opened only once they are on show, since finding more keeps Python busy. */
  show(part: number) {
    if (this.parts[part]?.kind !== "puzzles" || this.shown.has(part)) return;
    this.shown.add(part);
    this.openStored(part);
  }

  onArrival(file: string) {
    if (!file.startsWith("bokeh")) this.python.add(file);
    this.advance(this.progress + 0.3 / this.contents.files);
  }

  onStage(stage: "pyodide" | "game") {
    this.advance(stage === "pyodide" ? 0.65 : 0.9);
  }

  onRestart() {
    [this.restarted, this.progress] = [true, 0.3];
    this.openAll();
    this.onChange();
  }

  onFailure(why: string) {
    this.failure = why;
    this.onChange();
  }

  onFrame(frame: PageFrame) {
    const [number, refused] = [frame.part ?? -1, this.storage.refused];
    const part = this.parts[number];
    if (frame.store) this.store(...frame.store);
    if (frame.reply) this.waiting.get(frame.reply[0])?.(frame);
    if (part && frame.opened) {
      const send = (id: string, intent: Intent) => this.send(number, id, intent);
      part.transport = new WorkerTransport(this.withWords(number, frame.view) as View, send);
      [part.earlier, this.progress] = [this.opening.get(number), 1];
    } else
      part?.transport?.receive({
        ...frame,
        view: frame.view && this.withWords(number, frame.view),
      });
    if (part && (frame.opened || frame.fault)) part.fault = frame.fault;
    if (frame.opened || frame.fault || refused !== this.storage.refused) this.onChange();
  }

  /** Go on as this student. */
  become({ student, former, handIn }: Arrival) {
    const was = this.student;
    for (const each of former) this.students.giveWork(each, student);
    if (handIn) this.students.addProgress(student, handIn.text);
    const language = student.language ?? former.find((each) => each.language)?.language;
    const others = former.flatMap((each) => (each.name ? [each.id, ...(each.otherIds ?? [])] : []));
    const otherIds = [
      ...new Set([...(student.otherIds ?? []), ...(handIn?.otherIds ?? []), ...others]),
    ];
    this.student = this.students.putFirst({ ...student, language, otherIds });
    if (student.id !== was.id || former.length > 0 || handIn) {
      this.followStudent();
      this.openAll();
    }
    this.onChange();
  }

  choose(language: string) {
    this.followOtherTabs();
    this.student = this.students.putFirst({ ...this.student, language });
    this.followStudent();
    this.sendLanguages();
    this.onChange();
  }

  /** Returns the name of the file, which the browser may not have saved, and its text. */
  async handIn() {
    this.followOtherTabs();
    const { name: learner, id: learnerId, otherIds = [] } = this.student;
    const { reply, handIn } = await this.ask((id) =>
      this.python.send({ kind: "hand-in", id, learner, learnerId, otherIds }),
    );
    const file = reply?.[1].download;
    if (file) download(file);
    return { file: file?.name ?? "", text: handIn?.text ?? "" };
  }

  /** The answer has the `handIn`, or else the `fault` in it. */
  async readHandIn(given: Blob | string) {
    const data = await upload(given);
    return this.ask((id) => this.python.send({ kind: "read-hand-in", id, data }));
  }

  async saveGame(part: number) {
    const { reply } = await this.ask((id) =>
      this.send(part, id, { type: "share", what: "wormup.json" }),
    );
    if (reply?.[1].download) download(reply[1].download);
  }

  async openGame(part: number, file: File) {
    const [key, saved] = [this.keyOf(part), await upload(file)];
    this.opening.set(part, this.storage.read(key) ?? "");
    this.python.send({ kind: "open", part, key, saved, file: file.name, paused: this.restarted });
  }

  goBack(part: number) {
    const text = this.parts[part]?.earlier ?? "";
    this.storage.write(this.keyOf(part), text);
    this.openStored(part);
  }

  /** Take up the student's language. The views of boards and lessons have to come from Python. */
  private followStudent() {
    const { language, languageIsFixed, words, parts } = this.contents;
    const wanted = [this.student.language ?? "", ...(languageIsFixed ? [] : navigator.languages)];
    this.language = firstOffered(wanted, this.languages) ?? language;
    this.say = sayWith(words[this.language]);
    for (const [number, part] of this.parts.entries()) {
      const fixed = parts[number]?.views[this.languageOf(number)];
      if (fixed) part.transport ??= new WorkerTransport(fixed, () => {});
      part.transport?.receive({ view: this.withWords(number, fixed), reply: null });
    }
  }

  private languageOf(part: number) {
    const wanted = [this.student.language ?? "", this.contents.parts[part]?.language ?? ""];
    return firstOffered(wanted, this.languages) ?? this.language;
  }

  private sendLanguages() {
    const parts = this.parts.map((_, number) => this.languageOf(number));
    this.python.send({ kind: "language", language: this.language, parts });
  }

  /** The page has every language's words, so Python sends none. */
  private withWords(part: number, view?: object | null) {
    return { ...view, words: this.contents.words[this.languageOf(part)] ?? null };
  }

  private advance(progress: number) {
    this.progress = Math.max(this.progress, progress);
    this.onChange();
  }

  private hasOwnKey(part: number) {
    return !!this.contents.parts[part]?.key;
  }

  private keyOf(part: number) {
    return keyOf(this.student, this.contents.parts[part]?.key ?? "");
  }

  /** The requests go at once and in order, so that nothing comes between one student's. */
  private openAll() {
    const [key, saved] = [progressKey(this.student), this.students.progressOf(this.student)];
    this.known.clear();
    this.known.set(key, saved[key] ?? null);
    this.python.send({ kind: "progress", key, saved });
    this.sendLanguages();
    for (const [number, { kind }] of this.parts.entries()) {
      if (kind === "puzzles" ? this.shown.has(number) : kind !== "fixed") this.openStored(number);
    }
  }

  private openStored(part: number, paused = this.restarted) {
    const key = this.keyOf(part);
    const text = this.hasOwnKey(part) ? this.storage.read(key) : null;
    this.known.set(key, text);
    this.opening.delete(part);
    const saved = text ? textAsBase64(text) : null;
    this.python.send({ kind: "open", part, key, saved, file: "", paused });
  }

  private store(key: string, text: string) {
    const crossed = key === progressKey(this.student) && this.takeInProgress();
    if (crossed) this.students.addProgress(this.student, crossed); // this text was made without it
    this.storage.write(key, text);
    this.storage.persist();
    if (!this.known.has(key)) return; // it is the last student's
    this.known.set(key, text);
    this.student = this.students.putFirst(this.students.find(this.student.id) ?? this.student);
  }

  /** Whether another tab has stored something under this key. It is true once for each change. */
  private hasChanged(key: string) {
    const [was, now] = [this.known.get(key), this.storage.read(key)];
    this.known.set(key, now);
    return !!now && now !== was;
  }

  /** Tell Python of any progress that another tab has stored, and return it. */
  private takeInProgress() {
    const key = progressKey(this.student);
    const text = this.hasChanged(key) && this.storage.read(key);
    if (text) this.python.send({ kind: "stored", text });
    return text;
  }

  /** Show a game as another tab has left it, so as not to save over it. Returns whether it had to. */
  private catchUp(part: number) {
    const isBehind =
      this.hasOwnKey(part) && this.known.has(this.keyOf(part)) && this.hasChanged(this.keyOf(part));
    if (isBehind) this.openStored(part, true);
    return isBehind;
  }

  /** Whoever claims this work in another tab takes it with them, and may not be who is here. */
  private followOtherTabs() {
    const was = this.student;
    const now = this.students.find(was.id) ?? was;
    if (now.givenAway) {
      this.student = this.students.putLast({ ...newStudent(""), language: was.language });
      this.openAll();
    } else {
      this.student = { ...now, language: was.language };
      this.takeInProgress();
    }
    if (this.student.id !== was.id || this.student.name !== was.name) this.onChange();
  }

  private send(part: number, id: string, intent: Intent) {
    // One that is meant for a board from before a restart, or before a change of student or of
    // game, must not reach the new one.
    const was = this.student.id;
    this.followOtherTabs();
    if (this.progress < 1 || this.student.id !== was || this.catchUp(part)) return;
    this.python.send({ kind: "intent", part, id, intent: { ...intent } });
  }

  private async ask(request: (id: string) => void) {
    const id = randomId();
    const frame = await new Promise<PageFrame>((answered) => {
      this.waiting.set(id, answered);
      request(id);
    });
    this.waiting.delete(id);
    return frame;
  }
}
