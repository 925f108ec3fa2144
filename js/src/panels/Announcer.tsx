// What a screen reader says as the game goes on. It reads out only the lines that change.

import { useEffect, useState } from "preact/hooks";
import { titled } from "../looks";
import type { Reveal, Seat, State } from "../state";

const textOf = (html: string) =>
  new DOMParser().parseFromString(html, "text/html").body.textContent;

export function bidsInWords({ order, out }: Reveal, seats: Seat[] = []) {
  const name = (colour: string) => seats.find((s) => s.colour === colour)?.name ?? titled(colour);
  const bids = new Map([...order, ...out].map(({ colour, face }) => [colour, face]));
  // While X has yet to choose, the order holds a slot for each number that it may take.
  for (const { colour, slot } of order) if (slot) bids.set(colour, "X");
  return [...bids].map(([colour, face]) => `${name(colour)} ${face}`).join(", ");
}

export const toGoInWords = (seats: Seat[]) =>
  `Segments to go: ${seats.map(({ name, toGo }) => `${name} ${toGo}`).join(", ")}.`;

function lines({ reveal, said, seats, offer }: State) {
  // In front of a class the dice are turned over before the bids are played.
  const turned = offer.kind === "stage" && seats.every(({ face }) => face !== null);
  const faces = turned ? seats.map(({ name, face }) => `${name} ${face}`).join(", ") : "";
  return [
    reveal ? `Bids in round ${reveal.round}: ${bidsInWords(reveal, seats)}.` : faces,
    said.text,
    offer.kind === "bid" ? toGoInWords(seats) : "",
    offer.text,
    offer.kind === "verdict" ? textOf(offer.html) : "",
  ];
}

/** Milliseconds. The frame that answers a click comes first, and a run of keys is spoken once. */
const BREATH = 100;

export function Announcer({ state }: { state: State }) {
  // What is there to begin with is not read out, so a page of boards opens in silence.
  const [spoken, speak] = useState(() => lines(state));
  useEffect(() => {
    const timer = setTimeout(() => speak(lines(state)), BREATH);
    return () => clearTimeout(timer);
  }, [state]);
  return (
    <div class="wu-spoken" aria-live="polite">
      {spoken.map((line) => (
        <p>{line}</p>
      ))}
    </div>
  );
}
