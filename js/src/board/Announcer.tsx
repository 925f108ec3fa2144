// What a screen reader says as the game goes on. It reads out only the lines that change.

import { useEffect, useState } from "preact/hooks";
import { titled } from "../components/looks";
import { hintFor } from "../input/useDevice";
import type { Look, Reveal, Seat } from "../protocol";
import { otherPost } from "../table/geometry";
import { pointInWords } from "../table/places";
import type { Live } from "./useBoard";
import { facesOf } from "./useShowdown";

const textOf = (html: string) =>
  new DOMParser().parseFromString(html, "text/html").body.textContent;

export const bidsInWords = (reveal: Reveal, looks: Record<string, Look>) =>
  [...facesOf(reveal)].map(([colour, face]) => `${looks[colour]?.name} ${face}`).join(", ");

export const toGoInWords = (seats: Seat[]) =>
  `Segments to go: ${seats.map(({ name, toGo }) => `${name} ${toGo ?? "–"}`).join(", ")}.`;

/** What cannot be seen, and matters at this moment. */
function whereabouts({ state: { prompt, scene, seats }, swinging, ifDropped }: Live) {
  const { swing, barred } = swinging;
  if (swing) {
    const after = seats.map((seat, k) => ({ ...seat, toGo: ifDropped?.[k] ?? seat.toGo }));
    const outcome = barred ? "No room." : toGoInWords(after);
    return `Post ${otherPost(swing.hold)}, ${Math.round(swing.degrees)} degrees. ${outcome}`;
  }
  const head = prompt.kind === "move" && scene.worms[prompt.colour ?? ""]?.[0];
  if (head) return `Head at ${pointInWords(head)}. N finds the other pieces.`;
  const piece = prompt.kind === "setup" && prompt.form.pieces.at(-1);
  if (piece) return `${titled(piece.name)} at ${pointInWords(piece.at)}.`;
  return prompt.kind === "bid" ? toGoInWords(seats) : "";
}

function lines(live: Live) {
  const { reveal, said, seats, prompt } = live.state;
  // In front of a class the dice are turned over before the bids are played.
  const turned = prompt.kind === "stage" && seats.every(({ face }) => face !== null);
  const faces = turned ? seats.map(({ name, face }) => `${name} ${face}`).join(", ") : "";
  return [
    reveal
      ? `Bids in round ${reveal.round}: ${bidsInWords(reveal, live.connection.view.settings.looks)}.`
      : faces,
    said.text,
    whereabouts(live),
    prompt.text,
    prompt.kind === "verdict" ? textOf(prompt.html) : hintFor(live.device, prompt.hint),
  ];
}

/** Milliseconds. The frame that answers a click comes first, and a run of keys is spoken once. */
const BREATH = 100;

export function Announcer({ live }: { live: Live }) {
  // What is there to begin with is not read out, so a page of boards opens in silence.
  const [spoken, speak] = useState(() => lines(live));
  useEffect(() => {
    const timer = setTimeout(() => speak(lines(live)), BREATH);
    return () => clearTimeout(timer);
  }, [live.state, live.swinging.swing]);
  return (
    <div class="wu-spoken" aria-live="polite">
      {spoken.map((line) => (
        <p>{line}</p>
      ))}
    </div>
  );
}
