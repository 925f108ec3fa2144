// A class's hand-ins: the grid that a live room has, the answers tallied, and a wrong try on a board.

import { useRef } from "preact/hooks";
import { classesAlone } from "../board/arrangement";
import { Board } from "../board/Board";
import { useSpace } from "../board/size";
import { download } from "../browser/download";
import { button } from "../components/buttons";
import { DropZone } from "../components/DropZone";
import { Looks } from "../components/looks";
import { useWatched } from "../components/useRepaint";
import type { HandInGrid, OnHandInsIntent, QuestionTally, Reply } from "../protocol";
import type { Connection } from "../transport/connection";
import { useSay } from "../words";
import { Grid } from "./Grid";
import { Heading } from "./Heading";

type Marking = OnHandInsIntent["intent"];

const Tally = ({ heading, bars }: QuestionTally) => {
  const [say, most] = [useSay(), Math.max(1, ...bars.map(({ times }) => times))];
  return (
    <table class="wu-tally">
      <caption>{heading}</caption>
      <tbody>
        {bars.map(({ label, times, isRight }) => (
          <tr data-right={isRight}>
            <th scope="row">
              {label}{" "}
              {isRight && (
                <b role="img" aria-label={say("Right")}>
                  ✓
                </b>
              )}
            </th>
            <td>
              <i style={{ width: `${(80 * times) / most}%` }} /> {times}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
};

interface Props {
  grid: HandInGrid | null;
  ask(intent: Marking): Promise<Reply>;
  /** Opens one of the wrong tries on a board. */
  open?(number: number): unknown;
}

export function Marked({ grid, ask, open }: Props) {
  const say = useSay();
  const { lessons = [], unread = [], tallies = [], takesFiles = true } = grid ?? {};
  const hasWork = lessons.some(({ learners }) => learners.length);
  async function save() {
    const file = (await ask({ type: "grades" })).download;
    if (file) download(file);
  }
  const controls = (
    <>
      {button(say("Download as CSV"), save)}
      {takesFiles && button(say("Clear"), () => ask({ type: "clear-hand-ins" }))}
    </>
  );
  return (
    <>
      {takesFiles && (
        <DropZone
          several
          words={say("Drop the hand-ins here, or their zip.")}
          choose={say("Choose files")}
          send={ask}
        />
      )}
      {(hasWork || !takesFiles) &&
        lessons.map((each, lesson) => (
          <>
            <Grid
              grid={each}
              ask={(intent) => ask({ ...intent, lesson } as Marking)}
              {...{ open, controls }}
              isLive={false}
            />
            {!each.inspected && !!tallies[lesson]?.length && (
              <div class="wu-tallies">
                <p class="wu-small-print">{say("Each student's first answer:")}</p>
                {tallies[lesson].map((tally) => (
                  <Tally {...tally} />
                ))}
              </div>
            )}
          </>
        ))}
      {!takesFiles && !lessons.length && <Heading title={say("No hand-in could be read.")} />}
      {unread.length > 0 && (
        <div class="wu-unread">
          <strong>{say("These files were not counted, or not in full:")}</strong>
          {unread.map(([file, why]) => (
            <p>
              <b>{file}</b> {why}
            </p>
          ))}
        </div>
      )}
    </>
  );
}

export function HandIns({ connection }: { connection: Connection }) {
  const say = useSay();
  const { grid, settings } = useWatched(connection).view;
  const root = useRef<HTMLDivElement>(null);
  const space = useSpace(root);
  if (!grid) return null;
  const open = (number: number | null) => connection.ask({ type: "open-try", number });
  return (
    <Looks.Provider value={settings.looks}>
      <div ref={root} class={`wormup wu-room wu-hand-ins ${classesAlone(space)}`}>
        {grid.opened ? (
          <Heading title={grid.opened}>
            {button(say("Back to the wrong tries"), () => open(null))}
          </Heading>
        ) : (
          <>
            {grid.leave && (
              <Heading title={say("Results")}>
                {button(grid.leave, () => connection.ask({ type: "back" }))}
              </Heading>
            )}
            <Marked grid={grid} ask={(intent) => connection.ask(intent)} open={open} />
          </>
        )}
      </div>
      {grid.opened && <Board connection={connection} />}
    </Looks.Provider>
  );
}
