// A plot in a cell of its own, with its caption and any table of payoffs.

import { Looks } from "../components/looks";
import { useWatched } from "../components/useRepaint";
import type { Connection } from "../transport/connection";
import { PayoffTable } from "./PayoffTable";
import { Plot } from "./Plot";

export const PlotCaption = ({ text }: { text: string }) => {
  const [first, ...others] = text.split("\n");
  return (
    <p class="wu-plot-caption tex2jax_ignore">
      <strong>{first}</strong>
      {others.map((line) => `\n${line}`)}
    </p>
  );
};

export function PlotAlone({ connection }: { connection: Connection }) {
  const { plots, payoffs, settings } = useWatched(connection).view;
  return (
    <Looks.Provider value={settings.looks}>
      <div class="wormup wu-alone">
        {plots.map((plot) => (
          <>
            <div class="wu-beside">
              {payoffs && <PayoffTable {...payoffs} />}
              <Plot key={plot.item.root_id} connection={connection} plot={plot} />
            </div>
            {plot.caption && <PlotCaption text={plot.caption} />}
          </>
        ))}
      </div>
    </Looks.Provider>
  );
}
