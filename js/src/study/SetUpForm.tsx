// The parts of a position that are not on the table: who plays, what rests, and the options.
import { bareButton } from "../components/buttons";
import { Emblem, useLook, usePaint } from "../components/looks";
import type { DraftChange, Face, SetUpForm as Form, PieceKind, RuleOptions } from "../protocol";
import { PIECES } from "../table/pieceWords";
import { pointInWords } from "../table/places";
import type { Act } from "../transport/connection";
import { useSay } from "../words";

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface Props {
  form: Form;
  /** An arcade run has no dice, so it has no use for resting bids or options. */
  dice: boolean;
  send: Act;
}

export function SetUpForm({ form: { players, rules, pieces }, dice, send }: Props) {
  const say = useSay();
  const change = (options: Partial<RuleOptions>) => send({ type: "set-rules", ...options });
  function toggles<T extends Face>(name: string, all: T[], on: T[], set: (faces: T[]) => unknown) {
    return (
      <fieldset hidden={!dice}>
        <legend>{name}</legend>
        <span class="wu-choice">
          {all.map((face) => (
            <button
              type="button"
              aria-pressed={on.includes(face)}
              onClick={() => set(on.includes(face) ? on.filter((f) => f !== face) : [...on, face])}
            >
              {face}
            </button>
          ))}
        </span>
      </fieldset>
    );
  }
  const option = (text: string, checked: boolean, flipped: Partial<RuleOptions>) => (
    <label>
      <input type="checkbox" checked={checked} onChange={() => change(flipped)} /> {text}
    </label>
  );
  return (
    <div class="wu-form">
      <fieldset>
        <legend>{dice ? say("Players, and their resting bids") : say("Players")}</legend>
        {players.map((player) => (
          <Player
            key={player.colour}
            player={player}
            faces={dice ? rules.resting : []}
            send={send}
          />
        ))}
      </fieldset>
      <CoursePieces pieces={pieces} send={send} />
      {toggles(say("Numbers on the die"), NUMBERS, rules.numbers, (numbers) => change({ numbers }))}
      {toggles<Face>(say("Faces that rest"), [...rules.numbers, "X"], rules.resting, (resting) =>
        change({ resting }),
      )}
      <fieldset hidden={!dice}>
        <legend>{say("Options")}</legend>
        {option(say("Any worm may reverse"), rules.reverse === "any", {
          reverse: rules.reverse === "any" ? "blocked" : "any",
        })}
        {option(say("X may swing with no number free"), rules.idleXPivots, {
          idleXPivots: !rules.idleXPivots,
        })}
        {option(say("Swinging onto your own worm wins"), rules.swingWins, {
          swingWins: !rules.swingWins,
        })}
      </fieldset>
    </div>
  );
}

function CoursePieces({ pieces, send }: Pick<Form, "pieces"> & { send: Act }) {
  const say = useSay();
  const changes = (text: string, label: string, change: DraftChange) =>
    bareButton(text, () => send(change), { "aria-label": label, title: label });
  return (
    <fieldset class="wu-course-pieces">
      <legend>{say("Add to the course, and then drag")}</legend>
      <div>
        {(Object.keys(PIECES) as PieceKind[]).map((kind) =>
          changes(say(PIECES[kind].name), say(PIECES[kind].add), { type: "add-piece", kind }),
        )}
      </div>
      {pieces.map(({ kind, at }, piece) => {
        const [words, where] = [PIECES[kind], { point: pointInWords(say, at) }];
        const sized = "shrink" in words;
        return (
          <p>
            <span>{say(words.at, where)}</span>
            {sized &&
              changes("−", say(words.shrink, where), { type: "resize-piece", piece, by: -0.25 })}
            {sized &&
              changes("+", say(words.enlarge, where), { type: "resize-piece", piece, by: 0.25 })}
            {changes("×", say(words.remove, where), { type: "remove-piece", piece })}
          </p>
        );
      })}
    </fieldset>
  );
}

interface PlayerProps {
  player: Form["players"][number];
  faces: Face[];
  send: Act;
}

const Player = ({ player: { colour: player, seated, resting }, faces, send }: PlayerProps) => {
  const [say, { name }] = [useSay(), useLook(player)];
  return (
    <div class="wu-player" style={usePaint(player)}>
      <label>
        <input
          type="checkbox"
          checked={seated}
          onChange={() => send({ type: "toggle-player", player })}
        />
        <Emblem colour={player} /> {name}
      </label>
      {seated && faces.length > 0 && (
        <select
          class="wu-field"
          aria-label={say("{player}'s resting bid", { player: name })}
          value={String(resting ?? "")}
          onChange={({ currentTarget }) =>
            send({
              type: "set-resting",
              player,
              face: faces[currentTarget.selectedIndex - 1] ?? null,
            })
          }
        >
          <option value="">{say("none rests")}</option>
          {faces.map((face) => (
            <option value={String(face)}>{say("{face} rests", { face })}</option>
          ))}
        </select>
      )}
    </div>
  );
};
