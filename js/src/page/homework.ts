// An exported page's state: who is at it, how far Python has got, and each live part.
import { download } from "../browser/transfer";
import type { Intent, PageFrame, Reply, View, Words } from "../protocol";
import { WorkerTransport } from "../transport/worker";
import { sayWith } from "../words";
import { Engine, type EngineListener } from "./engine";
import { firstOffered } from "./language";
import { newStudent, Shelf, type Student } from "./shelf";

/** What `export/page.py` says of the page. A card or a plot has its `views`, by language. */
export interface Contents {
  parts: {
    kind: "board" | "lesson" | "fixed";
    key: string;
    views: Record<string, View>;
    /** Its own `language=`, which gives way only to the student's choice. */
    language: string | null;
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

export class Homework implements EngineListener {
  readonly parts: Part[];
  readonly shelf = new Shelf();
  student: Student = this.shelf.putFirst(this.shelf.students[0] ?? newStudent(""));
  language = "";
  say = sayWith();
  /** How much of the start is done, from 0 to 1. */
  progress = 0;
  restarted = false;
  failure = "";
  onChange = () => {};

  private readonly engine = new Engine(this);
  private readonly waiting = new Map<string, (reply: Reply) => void>();
  private readonly opening = new Map<number, string | undefined>();

  constructor(private readonly contents: Contents) {
    this.parts = contents.parts.map(({ kind }) => ({ kind }));
    this.followStudent();
    if (this.parts.every(({ transport }) => transport)) {
      this.progress = 1;
      return;
    }
    this.engine.start();
    this.openAll();
    this.shelf.watch((key, text) => this.engine.send({ kind: "stored", key, text }));
    document.addEventListener("visibilitychange", () =>
      this.engine.send({ kind: "idle", leaving: true }),
    );
  }

  get languages() {
    return Object.keys(this.contents.words);
  }

  onArrival(file: string) {
    if (!file.startsWith("bokeh")) this.engine.add(file);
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
    const [number, refused] = [frame.part ?? -1, this.shelf.refused];
    const part = this.parts[number];
    if (frame.store) this.shelf.write(...frame.store);
    if (frame.reply) this.waiting.get(frame.reply[0])?.(frame.reply[1]);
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
    if (frame.opened || frame.fault || refused !== this.shelf.refused) this.onChange();
  }

  /** Go on as this student. Work that was done with no name belongs to the first who gives one. */
  become(name: string, { correcting = false } = {}) {
    const was = this.student;
    const known = this.shelf.students.find(
      (each) => !each.name.localeCompare(name, "en", { sensitivity: "base" }),
    );
    const same = correcting || (!known && !was.name);
    this.student = this.shelf.putFirst(same ? { ...was, name } : (known ?? newStudent(name)));
    if (this.student.id !== was.id) {
      this.followStudent();
      this.openAll();
    }
    this.onChange();
  }

  choose(language: string) {
    this.student = this.shelf.putFirst({ ...this.student, language });
    this.followStudent();
    this.sendLanguages();
    this.onChange();
  }

  /** Returns the name of the file. */
  handIn() {
    return this.download((id) =>
      this.engine.send({ kind: "hand-in", id, name: this.student.name }),
    );
  }

  saveGame(part: number) {
    return this.download((id) => this.send(part, id, { type: "share", what: "wormup.json" }));
  }

  async openGame(part: number, file: File) {
    this.open(part, await base64(file), file.name, this.shelf.read(this.keyOf(part)) ?? "");
  }

  async goBack(part: number) {
    const text = this.parts[part]?.earlier ?? "";
    this.shelf.write(this.keyOf(part), text);
    this.open(part, await base64(text));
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
    this.engine.send({ kind: "language", language: this.language, parts });
  }

  /** The page has every language's words, so Python sends none. */
  private withWords(part: number, view?: object | null) {
    return { ...view, words: this.contents.words[this.languageOf(part)] ?? null };
  }

  private advance(progress: number) {
    this.progress = Math.max(this.progress, progress);
    this.onChange();
  }

  private keyOf(part: number) {
    return `${this.student.id}/${this.contents.parts[part]?.key}`;
  }

  private async openAll() {
    // What the last student did a moment ago may not have been stored yet.
    this.engine.send({ kind: "idle", leaving: true });
    this.sendLanguages();
    for (const [number, { kind }] of this.parts.entries()) {
      if (kind === "fixed") continue;
      this.open(number, await base64(this.shelf.read(this.keyOf(number)) ?? ""));
    }
  }

  private open(part: number, saved: string, file = "", earlier?: string) {
    this.opening.set(part, earlier);
    const [key, paused] = [this.keyOf(part), this.restarted];
    this.engine.send({ kind: "open", part, key, saved: saved || (file ? "" : null), file, paused });
  }

  private send(part: number, id: string, intent: Intent) {
    // One that is meant for the board from before a restart must not reach the new one.
    if (this.progress === 1) this.engine.send({ kind: "intent", part, id, intent: { ...intent } });
  }

  private async download(ask: (id: string) => void) {
    const id = Math.random().toString(36);
    const { download: file } = await new Promise<Reply>((answered) => {
      this.waiting.set(id, answered);
      ask(id);
    });
    this.waiting.delete(id);
    if (file) download(file);
    return file?.name ?? "";
  }
}

/** Bytes, so that Python can read a file however it was saved. */
const base64 = (data: Blob | string) =>
  new Promise<string>((read) => {
    const reader = new FileReader();
    reader.onloadend = () => read(String(reader.result ?? "").split(",")[1] ?? "");
    reader.readAsDataURL(new Blob([data]));
  });
