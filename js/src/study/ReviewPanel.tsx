// The review of a game: its mistakes and turning points, and each player's choice and luck.

import { closeButton, textButton } from "../components/buttons";
import { Emblem, useLook, usePaint } from "../components/looks";
import type { ReviewMoment, ReviewPlayer, ReviewView } from "../protocol";
import type { Act } from "../transport/connection";
import { useSay } from "../words";
import { useCurrentInSight } from "./useCurrentInSight";

const Player = ({ colour, choice, luck, practise, act }: ReviewPlayer & { act: Act }) => {
  const say = useSay();
  return (
    <tr style={usePaint(colour)}>
      <th scope="row">
        <Emblem colour={colour} /> {useLook(colour).name}
      </th>
      <td>{choice}</td>
      <td>{luck}</td>
      <td>
        {practise &&
          textButton(say("Practise"), () => act({ type: "practise", player: colour }), {
            "aria-label": practise,
            title: practise,
          })}
      </td>
    </tr>
  );
};

const Moment = ({ node, colour, text, mistake, here, act }: ReviewMoment & { act: Act }) => {
  const say = useSay();
  return (
    <button
      type="button"
      class="wu-highlight"
      style={usePaint(colour)}
      aria-current={here}
      onClick={() => act({ type: "go", node })}
    >
      <small>
        <Emblem colour={colour} /> {mistake ? say("Mistake") : say("Turning point")}
      </small>
      {text}
    </button>
  );
};

export function ReviewPanel({ review, act }: { review: ReviewView; act: Act }) {
  const say = useSay();
  const { progress, status, players, moments, written, assumes } = review;
  const done = players.length > 0;
  const list = useCurrentInSight([moments.find((each) => each.here)?.node]);
  return (
    <>
      <div class="wu-review-head">
        <strong>{say("Review")}</strong>
        {done &&
          textButton(
            written ? say("Written as notes") : say("Write as notes"),
            () => written || act({ type: "write-review" }),
            { "aria-disabled": written },
          )}
        {closeButton(say("Close the review"), () => act({ type: "review", open: false }))}
      </div>
      <div ref={list} class="wu-body wu-review">
        {done ? (
          <table>
            <thead>
              <tr>
                <th scope="col">{say("Player")}</th>
                <th scope="col">{say("Choice")}</th>
                <th scope="col">{say("Luck")}</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {players.map((each) => (
                <Player {...each} act={act} />
              ))}
            </tbody>
          </table>
        ) : (
          <progress value={progress} aria-label={say("Decisions reviewed")} />
        )}
        <p role="status">{status}</p>
        {moments.map((each) => (
          <Moment {...each} act={act} />
        ))}
        <small>{assumes}</small>
      </div>
    </>
  );
}
