// What a screen reader says as the game goes on. It reads out only the lines that change.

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

export function Announcer({ state: { reveal, said, seats, offer } }: { state: State }) {
  // In front of a class the dice are turned over before the bids are played.
  const shown = seats.map(({ name, face }) => `${name} ${face}`).join(", ");
  const staged = offer.kind === "stage" && seats.every(({ face }) => face !== null);
  return (
    <div class="wu-spoken" aria-live="polite">
      <p>
        {reveal ? `Bids in round ${reveal.round}: ${bidsInWords(reveal, seats)}.` : staged && shown}
      </p>
      <p>{said.text}</p>
      <p>{offer.kind === "bid" && toGoInWords(seats)}</p>
      <p>{offer.text}</p>
      <p>{offer.kind === "verdict" && textOf(offer.html)}</p>
    </div>
  );
}
