// A class's hand-ins in a cell: the grid that a live room has, and a wrong try on a board.

import { Board } from "../board/Board";
import { button } from "../components/buttons";
import { Looks } from "../components/looks";
import { useWatched } from "../components/useRepaint";
import type { HandInGrid, Intent } from "../protocol";
import type { Connection } from "../transport/connection";
import { useSay } from "../words";
import { Grid } from "./Grid";
import { Heading } from "./Heading";
import type { Ask } from "./useRoom";

export function HandIns({ connection }: { connection: Connection }) {
  const say = useSay();
  const ask: Ask = (intent) => connection.ask(intent as unknown as Intent);
  const { opened, lessons, unread } = useWatched(connection).view.grid as HandInGrid;
  return (
    <Looks.Provider value={connection.view.settings.looks}>
      <div class="wormup wu-room wu-hand-ins">
        {opened ? (
          <Heading title={opened}>
            {button(say("Back to the wrong tries"), () => ask({ type: "open-try", number: null }))}
          </Heading>
        ) : (
          lessons.map((grid, lesson) => (
            <Grid
              grid={grid}
              ask={(intent) => ask({ ...intent, lesson } as typeof intent)}
              open={(number) => ask({ type: "open-try", number })}
            />
          ))
        )}
        {!opened && !lessons.length && <Heading title={say("No hand-in could be read.")} />}
        {!opened && unread.length > 0 && (
          <div class="wu-unread">
            <strong>{say("These files were not counted, or not in full:")}</strong>
            {unread.map(([file, why]) => (
              <p>
                <b>{file}</b> {why}
              </p>
            ))}
          </div>
        )}
      </div>
      {opened && <Board connection={connection} />}
    </Looks.Provider>
  );
}
