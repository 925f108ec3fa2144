// The measuring tool's tape, with the segments that would lie along it on a real table.
import type { Line, Tape as Reading } from "../../protocol";
import { bearing, distance } from "../geometry";

const MOST_DISCS = 100;

export function Tape({ ends, reading }: { ends: Line; reading: Reading | null }) {
  const [start, end] = reading?.ends ?? ends;
  const [length, way] = [distance(start, end), reading?.way ?? []];
  const discs = way.length ? 0 : Math.min(MOST_DISCS, Math.floor(length + 0.05));
  return (
    <g class="wu-tape" data-blocked={reading?.blocked}>
      {way.map((at) => (
        <circle class="wu-way" r="0.47" transform={`translate(${at})`} />
      ))}
      <g transform={`translate(${start}) rotate(${bearing(start, end)})`}>
        {Array.from({ length: discs }, (_, k) => (
          <circle r="0.47" cx={k + 0.5} />
        ))}
        <path d={`M0-.4v.8M0 0H${length}M${length}-.4v.8`} />
      </g>
    </g>
  );
}
