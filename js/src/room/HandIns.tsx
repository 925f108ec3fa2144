// A class's hand-ins in a cell: the grid that a live room has, and a wrong try on a board.
import { Board } from "../board/Board";
import { button } from "../components/Button";
import { Looks } from "../components/looks";
import type { HandInGrid, Intent } from "../protocol";
import type { Connection } from "../transport/connection";
import { useView } from "../transport/useView";
import { useSay } from "../words";
import { Heading } from "./controls";
import { Grid } from "./Grid";
import type { Ask } from "./useLink";

export function HandIns({ connection }: { connection: Connection }) {
  const say = useSay();
  const ask: Ask = (intent) => connection.ask(intent as unknown as Intent);
  const { opened, lessons, unread } = useView(connection).grid as HandInGrid;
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
