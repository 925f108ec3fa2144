// What a screen reader says as the game goes on. It reads out only the lines that change.

import { useEffect, useState } from "preact/hooks";
import { hintFor } from "../input/useDevice";
import type { LookView, Reveal, SeatView } from "../protocol";
import { otherPost } from "../table/geometry";
import { PIECES } from "../table/pieceWords";
import { pointInWords } from "../table/places";
import { type Say, useSay } from "../words";
import type { LiveBoard } from "./useBoard";
import { facesOf } from "./useShowdown";

const textOf = (html: string) =>
  new DOMParser().parseFromString(html, "text/html").body.textContent;

export const bidsInWords = (reveal: Reveal, looks: Record<string, LookView>) =>
  [...facesOf(reveal)].map(([colour, face]) => `${looks[colour]?.name} ${face}`).join(", ");

export const toGoInWords = (say: Say, seats: SeatView[]) =>
  say("Segments to go: {players}.", {
    players: seats.map(({ name, toGo }) => `${name} ${toGo ?? "–"}`).join(", "),
  });

/** What cannot be seen, and matters at this moment. */
function positionInWords(
  say: Say,
  { state: { prompt, scene, seats }, swinging, ifDropped }: LiveBoard,
) {
  const { swing, barred } = swinging;
  if (swing) {
    const after = seats.map((seat, k) => ({ ...seat, toGo: ifDropped?.[k] ?? seat.toGo }));
    const outcome = barred ? say("No room.") : toGoInWords(say, after);
    const [post, degrees] = [otherPost(swing.hold), Math.round(swing.degrees)];
    return `${say("Post {post}, {degrees} degrees.", { post, degrees })} ${outcome}`;
  }
  const head = prompt.kind === "move" && scene.worms[prompt.colour ?? ""]?.[0];
  if (head)
    return say("Head at {point}. N finds the other pieces.", { point: pointInWords(say, head) });
  const last = prompt.kind === "setup" && prompt.form.pieces.at(-1);
  if (last) {
    const point = pointInWords(say, last.at);
    return `${say(PIECES[last.kind].at, { point })}.`;
  }
  return prompt.kind === "bid" ? toGoInWords(say, seats) : "";
}

function lines(say: Say, live: LiveBoard) {
  const { reveal, said, seats, prompt } = live.state;
  // In front of a class the dice are turned over before the bids are played.
  const turned = prompt.kind === "stage" && seats.every(({ face }) => face !== null);
  const faces = turned ? seats.map(({ name, face }) => `${name} ${face}`).join(", ") : "";
  return [
    reveal
      ? say("Bids in round {round}: {bids}.", {
          round: reveal.round,
          bids: bidsInWords(reveal, live.connection.view.settings.looks),
        })
      : faces,
    said.text,
    positionInWords(say, live),
    prompt.text,
    prompt.kind === "verdict" ? textOf(prompt.html) : hintFor(live.device, prompt.hint),
  ];
}

/** Milliseconds. The frame that answers a click comes first, and a run of keys is spoken once. */
const SPEECH_DELAY = 100;

export function Announcer({ live }: { live: LiveBoard }) {
  const say = useSay();
  // What is there to begin with is not read out, so a page of boards opens in silence.
  const [spoken, speak] = useState(() => lines(say, live));
  useEffect(() => {
    const timer = setTimeout(() => speak(lines(say, live)), SPEECH_DELAY);
    return () => clearTimeout(timer);
  }, [live.state, live.swinging.swing, say]);
  return (
    <div class="wu-spoken" aria-live="polite">
      {spoken.map((line) => (
        <p>{line}</p>
      ))}
    </div>
  );
}
