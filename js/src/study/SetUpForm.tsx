// The parts of a position that are not on the table: who plays, what rests, and the options.
import { Emblem, titled, useLook, usePaint } from "../components/looks";
import type { DraftChange, Face, SetUpForm as Form, PieceKind, RuleOptions } from "../protocol";
import type { Act } from "../transport/connection";

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface Props {
  form: Form;
  /** An arcade run has no dice, so it has no use for resting bids or options. */
  dice: boolean;
  send: Act;
}

export function SetUpForm({ form: { players, rules, pieces }, dice, send }: Props) {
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
        <legend>{dice ? "Players, and their resting bids" : "Players"}</legend>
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
      {toggles("Numbers on the die", NUMBERS, rules.numbers, (numbers) => change({ numbers }))}
      {toggles<Face>("Faces that rest", [...rules.numbers, "X"], rules.resting, (resting) =>
        change({ resting }),
      )}
      <fieldset hidden={!dice}>
        <legend>Options</legend>
        {option("Any worm may reverse", rules.reverse === "any", {
          reverse: rules.reverse === "any" ? "blocked" : "any",
        })}
        {option("X may swing with no number free", rules.idleXPivots, {
          idleXPivots: !rules.idleXPivots,
        })}
        {option("Swinging onto your own worm wins", rules.swingWins, {
          swingWins: !rules.swingWins,
        })}
      </fieldset>
    </div>
  );
}

const KINDS: PieceKind[] = ["rock", "wall", "patrol", "speed", "invincible", "push"];

function CoursePieces({ pieces, send }: Pick<Form, "pieces"> & { send: Act }) {
  const button = (text: string, label: string, change: DraftChange) => (
    <button type="button" aria-label={label} title={label} onClick={() => send(change)}>
      {text}
    </button>
  );
  return (
    <fieldset class="wu-course-pieces">
      <legend>Add to the course, and then drag</legend>
      <div>
        {KINDS.map((piece) =>
          button(titled(piece), `Add ${piece}`, { type: "add-piece", kind: piece }),
        )}
      </div>
      {pieces.map(({ name, at, sized }, piece) => {
        const which = `${name} at ${at.join(", ")}`;
        return (
          <p>
            <span>{titled(which)}</span>
            {sized &&
              button("−", `Shrink the ${which}`, { type: "resize-piece", piece, by: -0.25 })}
            {sized &&
              button("+", `Enlarge the ${which}`, { type: "resize-piece", piece, by: 0.25 })}
            {button("×", `Remove the ${which}`, { type: "remove-piece", piece })}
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

const Player = ({ player: { colour: player, seated, resting }, faces, send }: PlayerProps) => (
  <div class="wu-player" style={usePaint(player)}>
    <label>
      <input
        type="checkbox"
        checked={seated}
        onChange={() => send({ type: "toggle-player", player })}
      />
      <Emblem colour={player} /> {useLook(player).name}
    </label>
    {seated && faces.length > 0 && (
      <select
        class="wu-field"
        aria-label={`${titled(player)}'s resting bid`}
        value={String(resting ?? "")}
        onChange={({ currentTarget }) =>
          send({
            type: "set-resting",
            player,
            face: faces[currentTarget.selectedIndex - 1] ?? null,
          })
        }
      >
        <option value="">none rests</option>
        {faces.map((face) => (
          <option value={String(face)}>{face} rests</option>
        ))}
      </select>
    )}
  </div>
);
