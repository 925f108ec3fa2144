// The confetti that falls on a win.
import { useContext } from "preact/hooks";
import { Looks, usePaint } from "../components/looks";

/** Spreads the confetti evenly, and the same way each time. */
const scatter = (k: number, salt: number) => (k * salt) % 1;

export function Celebration({ winner }: { winner: string }) {
  const colours = Object.values(useContext(Looks)).map((look) => look.fill);
  return (
    <div class="wu-celebration" style={usePaint(winner)} aria-hidden="true">
      {Array.from({ length: 48 }, (_, k) => (
        <i
          style={{
            background: k % 2 ? "var(--wu-fill)" : colours[(k / 2) % colours.length],
            left: `${100 * scatter(k, 0.618)}%`,
            animationDelay: `${0.9 * scatter(k, 0.414)}s`,
            "--wu-drift": `${120 * scatter(k, 0.732) - 60}px`,
            "--wu-spin": `${360 + 720 * scatter(k, 0.302)}deg`,
          }}
        />
      ))}
    </div>
  );
}
