// A solution's table of payoffs. Each cell is shaded in its player's colour, by its payoff.
import { usePaint } from "../components/looks";
import { ScrollBox } from "../components/ScrollBox";
import type { PayoffCell, Payoffs } from "../protocol";
import { useSay } from "../words";

const CellText = ({ text, detail }: PayoffCell) => (
  <>
    {text} {detail && <small>{detail}</small>}
  </>
);

const Row = ({ colour, cells: [heading, ...cells] }: { colour: string; cells: PayoffCell[] }) => (
  <tr style={usePaint(colour)}>
    <th scope="row">{heading && <CellText {...heading} />}</th>
    {cells.map((cell) => (
      <td style={{ "--wu-shade": `${Math.round(38 * (cell.payoff ?? 0))}%` }}>
        <CellText {...cell} />
      </td>
    ))}
  </tr>
);

export const PayoffTable = ({ cells: [headings = [], ...rows], colours }: Payoffs) => {
  const say = useSay();
  return (
    <table class="wu-payoffs" aria-label={say("Payoffs")}>
      <thead>
        <tr>
          {headings.map((cell) =>
            cell.text ? (
              <th scope="col">
                <CellText {...cell} />
              </th>
            ) : (
              <td />
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, k) => (
          <Row colour={colours[k] ?? ""} cells={cells} />
        ))}
      </tbody>
    </table>
  );
};

/** Beside a board. While a hand changes the table, these figures would be for another. */
export const PayoffsPane = ({ payoffs, inFlux }: { payoffs: Payoffs; inFlux: boolean }) => (
  <figure class="wu-plot wu-payoffs-pane" aria-label={useSay()("Payoffs")}>
    {!inFlux && (
      <ScrollBox kind="wu-payoffs-box">
        {payoffs.cells.length > 0 && <PayoffTable {...payoffs} />}
        <small>{payoffs.caption}</small>
      </ScrollBox>
    )}
  </figure>
);
