// The Advice tab: everyone's chance to win, and the choices at hand, best first.

import { useEffect } from "preact/hooks";
import { perCent } from "../chances/perCent";
import { once, textButton } from "../components/buttons";
import { Emblem, useLook, usePaint } from "../components/looks";
import type { ChoiceChance, PlayerChance, AdviceTab as Tab } from "../protocol";
import type { Act } from "../transport/connection";
import { useSay } from "../words";

type Chance = Omit<PlayerChance, "colour">;

function Figure({ colour, chance, win }: Chance & { colour: string | null }) {
  const say = useSay();
  const title = say("Wins outright: {number}%", { number: Math.round(100 * win) });
  return (
    <>
      <span class="wu-meter" style={usePaint(colour)} title={title}>
        <u style={{ width: `${100 * chance}%` }} />
        <i style={{ width: `${100 * win}%` }} />
      </span>
      <b title={title}>{perCent(say, chance)}</b>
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

interface Props {
  tab: Tab;
  mode: "play" | "setup";
  /** Whether a hand has changed the table, so that these figures are for another. */
  inFlux: boolean;
  act: Act;
  /** Draw a choice on the table, or with null stop. */
  pointAt(choice: ChoiceChance | null): void;
}

export function AdviceTab({ tab, mode, inFlux, act, pointAt }: Props) {
  const say = useSay();
  const {
    status,
    canPlay,
    title,
    isPerfectPlay,
    chances,
    standoff,
    why,
    player,
    heading,
    choices,
    assumes,
  } = tab;
  useEffect(() => () => pointAt(null), []);
  if (inFlux) {
    return (
      <div class="wu-advice">
        <small>
          {say("The bar over the table follows your hand. Advice waits for the change.")}
        </small>
      </div>
    );
  }
  return (
    <div class="wu-advice">
      <header>
        <strong>{title}</strong>
        {textButton(isPerfectPlay ? say("Good play") : say("Perfect play"), () =>
          act({ type: "mode", mode, advice: true, perfectPlay: !isPerfectPlay }),
        )}
      </header>
      {chances.map((each) => (
        <Standing {...each} />
      ))}
      {standoff && <small class="wu-standoff">{standoff}</small>}
      {why && <p class="wu-why-so">{why}</p>}
      {heading && <strong>{heading}</strong>}
      {choices.map((choice) => (
        <button
          type="button"
          class="wu-odds"
          title={canPlay ? say("Play this") : say("Keep this table, to play on it")}
          aria-disabled={!canPlay}
          onPointerEnter={() => pointAt(choice)}
          onPointerLeave={() => pointAt(null)}
          onFocus={() => pointAt(choice)}
          onBlur={() => pointAt(null)}
          onClick={once(() => canPlay && act(choice.intent))}
        >
          <span>
            {choice.text} {choice.detail && <small>{choice.detail}</small>}
          </span>
          <Figure {...choice} colour={player} />
        </button>
      ))}
      <small role="status">{status || `${assumes} ${say("Nobody's sealed bid is used.")}`}</small>
    </div>
  );
}
