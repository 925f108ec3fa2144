// The form for one task. The board stays in play beside it, for the solution and the wrong tries.
import { useContext } from "preact/hooks";
import type { LiveBoard } from "../board/useBoard";
import { bareButton, button, closeButton, mainButton, textButton } from "../components/buttons";
import { Looks } from "../components/looks";
import type { ChangeChoiceIntent, ChangeTaskIntent, TaskForm } from "../protocol";
import { phrase, useSay } from "../words";
import { Picker, Row, TextBox } from "./fields";

export const KINDS = {
  page: phrase("A page"),
  play: phrase("Play"),
  question: phrase("A question"),
};
const GOALS = {
  win: phrase("Win"),
  survive: phrase("Survive"),
  lead: phrase("Take the lead"),
  ring: phrase("Reach the ring"),
  sound: phrase("Make a sound choice"),
};
const PLOTS = {
  "": phrase("None"),
  race: phrase("Race"),
  bids: phrase("Bids"),
  chances: phrase("Chances"),
};

type Change = Omit<ChangeTaskIntent, "type" | "id">;

interface PartProps {
  live: LiveBoard;
  form: TaskForm;
  change(change: Change): unknown;
}

const useOptions = <Key extends string>(phrases: Record<Key, string>) => {
  const say = useSay();
  return Object.entries<string>(phrases).map(([key, text]): [Key, string] => [
    key as Key,
    say(text),
  ]);
};

export function TaskEditor({ live, form, count }: Omit<PartProps, "change"> & { count: number }) {
  const [say, { act, send, state }] = [useSay(), live];
  const { id, kind, number, faults, remarks } = form;
  const change = (change: Change) => send({ type: "change-task", id, ...change });
  const Part = { page: PagePart, play: PlayPart, question: QuestionPart }[kind];
  const move = (text: string, by: -1 | 1, possible: boolean) =>
    possible && textButton(text, () => act({ type: "move-task", id, by }));
  return (
    <div class="wu-authoring">
      <header>
        <strong>{say("Task {number}", { number })}</strong>
        {state.node !== form.node &&
          textButton(say("Go to its start"), () => act({ type: "edit-task", id }))}
        {button(say("Try it"), () => act({ type: "try-lesson", id }))}
        {mainButton(say("Done"), () => act({ type: "edit-task", id: null }))}
      </header>
      <div class="wu-kinds">
        {useOptions(KINDS).map(([each, text]) =>
          bareButton(text, () => change({ kind: each }), {
            "aria-pressed": each === kind,
            "aria-label": each === "play" ? say("A task to play") : undefined,
          }),
        )}
      </div>
      <TextBox
        label={kind === "question" ? say("The question") : say("What the student reads")}
        placeholder={kind === "page" ? form.note : ""}
        rows={kind === "page" ? 4 : 2}
        value={form.text}
        save={(text) => change({ text })}
      />
      <Part key={kind} {...{ live, form, change }} />
      <div class="wu-findings" role="status">
        {faults.map((text) => (
          <p class="wu-fault">{text}</p>
        ))}
        {remarks.map((text) => (
          <p>{text}</p>
        ))}
      </div>
      {kind !== "page" && (
        <>
          <TextBox
            label={say("Hints, one on each line")}
            rows={2}
            value={form.hints}
            save={(hints) => change({ hints })}
          />
          <TextBox
            label={say("Words after a right answer")}
            value={form.right}
            save={(right) => change({ right })}
          />
        </>
      )}
      <Row>
        {move(say("Move up"), -1, number > 1)}
        {move(say("Move down"), 1, number < count)}
        {textButton(say("Copy the task"), () => act({ type: "copy-task", id }))}
        {textButton(say("Delete the task"), () => act({ type: "delete-task", id }))}
      </Row>
    </div>
  );
}

function PagePart({ live, form, change }: PartProps) {
  const say = useSay();
  const rules = Object.entries(live.connection.view.rulebook);
  return (
    <>
      <Row>
        <Picker
          label={say("Rule card")}
          value={form.rule}
          options={[
            ["", say("None")],
            ...rules.map(([id, { title }]): [string, string] => [id, title]),
          ]}
          pick={(rule) => change({ rule })}
        />
        <Picker
          label={say("Plot")}
          value={form.plot as keyof typeof PLOTS}
          options={useOptions(PLOTS)}
          pick={(plot) => change({ plot })}
        />
      </Row>
      <p class="wu-tip">{say("The student then watches any moves that lead to the next task.")}</p>
    </>
  );
}

function PlayPart({ live, form, change }: PartProps) {
  const [say, looks] = [useSay(), useContext(Looks)];
  const counts = [...new Set([1, 2, 3, 4, 5, form.rounds ?? 1])];
  return (
    <>
      <Row>
        <Picker
          label={say("The student is")}
          value={form.you}
          options={form.players.map((each) => [each as TaskForm["you"], looks[each]?.name ?? each])}
          pick={(you) => change({ you })}
        />
        <Picker
          label={say("Goal")}
          value={form.goal}
          options={useOptions(GOALS)}
          pick={(goal) => change({ goal })}
        />
        {form.goal !== "sound" && (
          <Picker<number | null>
            label={say("Rounds")}
            value={form.rounds}
            options={[...counts.map((n): [number, string] => [n, `${n}`]), [null, say("All")]]}
            pick={(rounds) => change({ rounds })}
          />
        )}
      </Row>
      <p>{form.moves && say("Solution: {moves}", { moves: form.moves })}</p>
      {form.otherMoves &&
        button(say("Use the moves on the board instead"), () =>
          live.act({ type: "use-moves", id: form.id }),
        )}
      <p class="wu-tip">
        {form.moves
          ? say(
              "For feedback on a wrong try, play it from the start, and write a note under Annotate.",
            )
          : say("Play the solution on the board, for every worm. The rivals will bid as you do.")}
      </p>
    </>
  );
}

function QuestionPart({ live, form, change }: PartProps) {
  const [say, { act, send }, { id, typed }] = [useSay(), live, form];
  const edit = (choice: string, change: Omit<ChangeChoiceIntent, "type" | "id" | "choice">) =>
    send({ type: "change-choice", id, choice, ...change });
  const choices = form.choices.map(({ id: choice, label, feedback, right }, k) => (
    <div key={choice} class="wu-option">
      <input
        type="checkbox"
        aria-label={say("Choice {number} is right", { number: k + 1 })}
        title={say("Choice {number} is right", { number: k + 1 })}
        checked={right}
        onChange={() => edit(choice, { right: !right })}
      />
      <TextBox
        unlabelled
        label={say("Choice {number}", { number: k + 1 })}
        placeholder={say("Choice {number}", { number: k + 1 })}
        value={label}
        save={(label) => edit(choice, { label })}
      />
      {closeButton(say("Remove choice {number}", { number: k + 1 }), () =>
        act({ type: "remove-choice", id, choice }),
      )}
      <TextBox
        unlabelled
        label={say("Feedback for choice {number}", { number: k + 1 })}
        placeholder={say("Its feedback, if any")}
        value={feedback}
        save={(feedback) => edit(choice, { feedback })}
      />
    </div>
  ));
  return (
    <>
      {typed ? (
        <Row>
          <TextBox
            label={say("The right number")}
            value={form.answer}
            save={(number) => change({ number })}
          />
          <TextBox
            label={say("Give or take")}
            placeholder="0"
            value={form.within}
            save={(within) => change({ within })}
          />
        </Row>
      ) : (
        [<p class="wu-tip">{say("Tick each choice that is right.")}</p>, choices]
      )}
      <Row>
        {!typed && textButton(say("Add a choice"), () => send({ type: "add-choice", id }))}
        {textButton(typed ? say("Offer choices instead") : say("Ask for a number instead"), () =>
          change({ typed: !typed }),
        )}
      </Row>
      <p>{form.moves && say("Shown after the answer: {moves}", { moves: form.moves })}</p>
      {form.otherMoves &&
        textButton(
          live.state.node === form.node
            ? say("Show no moves after the answer")
            : say("Show these moves after the answer"),
          () => act({ type: "use-moves", id }),
        )}
    </>
  );
}
