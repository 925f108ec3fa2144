// The Advice tab: everyone's chance to win, and the choices at hand, best first.
import { Emblem, useLook, usePaint } from "../components/looks";
import type { PlayerChance, AdviceTab as Tab } from "../protocol";
import type { Act } from "../transport/connection";

type Chance = Omit<PlayerChance, "colour">;

const perCent = (share: number) => `${Math.round(100 * share)}%`;

function Figure({ colour, chance, low, high }: Chance & { colour: string | null }) {
  const interval = `95% interval: ${(100 * low).toFixed(1)}% to ${(100 * high).toFixed(1)}%`;
  return (
    <>
      <span class="wu-meter" style={usePaint(colour)} title={interval}>
        <i style={{ width: `${100 * chance}%` }} />
        <u style={{ left: `${100 * low}%`, width: `${100 * (high - low)}%` }} />
      </span>
      <b title={interval}>{perCent(chance)}</b>
    </>
  );
}

function Standing({ colour, ...chance }: Chance & { colour: string }) {
  return (
    <p class="wu-odds" style={usePaint(colour)}>
      <span>
        <Emblem colour={colour} /> {useLook(colour).name}
      </span>
      <Figure colour={colour} {...chance} />
    </p>
  );
}

export function AdviceTab({ tab, act }: { tab: Tab; act: Act }) {
  const { status, chances, player, heading, choices, assumes } = tab;
  return (
    <div class="wu-advice">
      {chances.length > 0 && <strong>Chances, if steady bots play on</strong>}
      {chances.map((each) => (
        <Standing {...each} />
      ))}
      {heading && <strong>{heading}</strong>}
      {choices.map(({ text, intent, ...chance }) => (
        <button
          type="button"
          class="wu-odds"
          title="Play this"
          // The second half of a double click would choose for the next player.
          onClick={(event) => event.detail > 1 || act(intent)}
        >
          <span>{text}</span>
          <Figure colour={player} {...chance} />
        </button>
      ))}
      <small role="status">
        {status || `${assumes} Nobody's sealed bid is used. The dark tip is the 95% interval.`}
      </small>
    </div>
  );
}
