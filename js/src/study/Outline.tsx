// The game as dice and moves, with its branches.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { textButton } from "../components/buttons";
import { Die } from "../components/Die";
import { Emblem, useLook, usePaint } from "../components/looks";
import { leavesOnEnter } from "../input/focus";
import type { Branch, Editor, Intent, Outline as Listing, OutlineRound, State } from "../protocol";
import type { Act } from "../transport/connection";
import { useSay } from "../words";
import { useCurrentInSight } from "./useCurrentInSight";

interface Props {
  outline: Listing;
  state: State;
  editor: Editor;
  act: Act;
  children: ComponentChildren;
}

export function Outline({ outline, state, editor, act, children }: Props) {
  const say = useSay();
  const list = useCurrentInSight([editor.listed, outline]);
  // Only one row at a time shows its choices.
  const [open, setOpen] = useState("");
  const does: Act = (intent) => {
    setOpen("");
    return act(intent);
  };
  const shared = { now: editor.listed, open, setOpen, act: does };

  const link = (text: string, intent: Intent) => textButton(text, () => does(intent));
  return (
    <div ref={list} class="wu-outline">
      {outline.earlier !== null && link(say("Earlier"), { type: "go", node: outline.earlier })}
      {outline.rounds.map((round) => (
        <Round key={round.id} round={round} {...shared} />
      ))}
      {outline.later !== null && link(say("Later"), { type: "go", node: outline.later })}
      <p class="wu-tip" hidden={!!state.run}>
        {outline.rounds.length > 1
          ? say("Click a die to ask what if it had been another bid.")
          : say("The game will be listed here as it is played.")}
      </p>
      {children}
      {editor.undelete && link(say("Bring back the last deleted branch"), { type: "undelete" })}
    </div>
  );
}

interface Shared {
  now: number;
  open: string;
  setOpen(row: string): void;
  act: Act;
}

function Noted({ noted }: { noted: boolean }) {
  const say = useSay();
  return noted ? <i class="wu-noted" title={say("Annotated")} /> : null;
}

const Hit = ({ colour }: { colour: string }) => {
  const say = useSay();
  return (
    <span
      class="wu-hit"
      style={usePaint(colour)}
      role="img"
      aria-label={say("A hit: {player}", { player: useLook(colour).name })}
    >
      <Emblem colour={colour} /> −♥
    </span>
  );
};

function Round({
  round: { id, heading, dice, hit, moments, forks, noted },
  ...shared
}: Shared & { round: OutlineRound }) {
  const say = useSay();
  const { now, open, setOpen, act } = shared;
  const changing = dice.find(({ colour }) => open === `${id} ${colour}`);
  return (
    <div>
      <div class="wu-row" aria-current={now === id}>
        <button type="button" class="wu-row-name" onClick={() => act({ type: "go", node: id })}>
          {heading}
          <Noted noted={noted} />
        </button>
        {hit.map((colour) => (
          <Hit colour={colour} />
        ))}
        {dice.map(({ colour, face, out, label }) => (
          <button
            type="button"
            aria-label={label}
            aria-expanded={changing?.colour === colour}
            title={say("What if this were another bid?")}
            onClick={() => setOpen(changing?.colour === colour ? "" : `${id} ${colour}`)}
          >
            <Die colour={colour} face={face} kind={out ? "cancelled" : "shown"} />
          </button>
        ))}
      </div>
      {changing && (
        <div class="wu-choices">
          <span>{changing.question}</span>
          {changing.legal
            .filter((face) => face !== changing.face)
            .map((face) => (
              <button
                type="button"
                aria-label={say("What if {face}", { face })}
                onClick={() => act({ type: "what-if", node: id, player: changing.colour, face })}
              >
                <Die colour={changing.colour} face={face} kind="shown" />
              </button>
            ))}
        </div>
      )}
      {moments.map((moment) => (
        <button
          type="button"
          class="wu-moment"
          aria-current={now === moment.id}
          onClick={() => act({ type: "go", node: moment.id })}
        >
          {moment.text}
          <Noted noted={moment.noted} />
        </button>
      ))}
      {forks.map((fork) => (
        <div class="wu-fork">
          <small>{fork.heading}</small>
          {fork.branches.map((branch) => (
            <BranchRow key={branch.id} branch={branch} {...shared} />
          ))}
        </div>
      ))}
    </div>
  );
}

function BranchRow({
  branch: { id: node, label, named, ends, main, on },
  open,
  setOpen,
  act,
}: Shared & { branch: Branch }) {
  const say = useSay();
  const input = useRef<HTMLInputElement>(null);
  const [menu, naming] = [open === `menu ${node}`, open === `name ${node}`];
  useLayoutEffect(() => {
    input.current?.focus({ preventScroll: true });
    input.current?.select();
  }, [naming]);
  if (naming) {
    return (
      <input
        ref={input}
        class="wu-field"
        aria-label={say("The branch's name")}
        defaultValue={label}
        onBlur={({ currentTarget: { value } }) =>
          value === label ? setOpen("") : act({ type: "rename", node, text: value })
        }
        onKeyDown={leavesOnEnter(label)}
      />
    );
  }
  return (
    <>
      <div class="wu-branch" data-on={on}>
        <button type="button" title={label} onClick={() => act({ type: "branch", node })}>
          {label}
          {main && named && <small> {say("(main)")}</small>}
        </button>
        <button
          type="button"
          hidden={ends && on && main}
          aria-label={say("Options for {branch}", { branch: label })}
          aria-expanded={menu}
          onClick={() => setOpen(menu ? "" : `menu ${node}`)}
        >
          ⋯
        </button>
      </div>
      {menu && (
        <div class="wu-choices">
          {!on && textButton(say("Compare"), () => act({ type: "compare", node }))}
          {!ends && textButton(say("Rename"), () => setOpen(`name ${node}`))}
          {!main && textButton(say("Make main"), () => act({ type: "promote", node }))}
          {!ends && textButton(say("Delete"), () => act({ type: "delete", node }))}
        </div>
      )}
    </>
  );
}
