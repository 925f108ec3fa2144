// Words typed in a note box, held in the page until Python says that it has them.

import type { State } from "../../protocol";
import type { Act, Connection } from "../../transport/connection";

/** Milliseconds of typing that are sent together. */
const BURST = 250;

export interface Draft {
  text: string;
  /** The board's file, if it has one, and the moment as it was told. A node's id dies with its kernel. */
  file: string;
  round: number;
  said: string;
  /** Python refused it, so it is no use waiting. */
  refused?: boolean;
  sent?: boolean;
}

/** From boards that have gone or lost their kernel, for the next board on the page to offer. */
export const orphans = new Set<Draft>();

/** One view's drafts, by the id of their node. */
export class Drafts {
  readonly held = new Map<number, Draft>();
  /** The node whose note box is open. */
  inBox: number | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly stopWatching: () => void;

  constructor(
    private readonly connection: Connection,
    private readonly send: Act,
    private readonly onChange: () => void,
  ) {
    let { health } = connection;
    this.stopWatching = connection.watch(() => {
      if (connection.health === health) return;
      health = connection.health;
      if (health === "well" || connection.gone) this.flush();
    });
  }

  /** The drafts that the writer has to be told about, because they are not on their way. */
  get stuck(): Draft[] {
    return [...this.held.values()].filter(
      (draft) => draft.refused || this.connection.health !== "well",
    );
  }

  /** Say that a note box shows this node's draft. Returns the way to close it. */
  openBox(node: number) {
    const show = (shown: number | null) => {
      this.inBox = shown;
      if (this.stuck.length) this.onChange();
    };
    show(node);
    return () => {
      show(null);
      this.flush();
    };
  }

  write({ node, round, said, editor }: State, text: string) {
    const old = this.held.get(node);
    const draft = {
      text,
      file: editor?.saving.file ?? "",
      round,
      said: said.text,
    };
    this.held.set(node, draft);
    if (old) orphans.delete(old);
    this.timer ??= setTimeout(this.flush, BURST);
    if (this.connection.health !== "well" || old?.refused) this.onChange();
  }

  readonly flush = () => {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [node, draft] of this.held) {
      if (!draft.sent) void this.deliver(node, draft);
    }
  };

  forget(draft: Draft) {
    orphans.delete(draft);
    for (const [node, each] of this.held) if (each === draft) this.held.delete(node);
    this.onChange();
  }

  close() {
    this.stopWatching();
    this.flush();
    for (const draft of this.held.values()) orphans.add(draft);
  }

  private async deliver(node: number, draft: Draft) {
    draft.sent = true;
    const reply = await this.send({ type: "note", node, text: draft.text });
    if (this.held.get(node) !== draft) return;
    if (!(reply.stale || reply.error || reply.refusal)) return this.forget(draft);
    // A reply is stale when it was abandoned. Then the draft goes again when Python is back.
    Object.assign(draft, { sent: !reply.stale, refused: !reply.stale });
    if (this.connection.gone) orphans.add(draft);
    this.onChange();
  }
}
