// The Advice tab: everyone's chance to win, and the choices at hand, best first.

import { useEffect } from "preact/hooks";
import { once, textButton } from "../components/buttons";
import { Emblem, useLook, usePaint } from "../components/looks";
import type { ChoiceChance, PlayerChance, AdviceTab as Tab } from "../protocol";
import type { Act } from "../transport/connection";
import { useSay } from "../words";

type Chance = Omit<PlayerChance, "colour">;

const perCent = (share: number) => ({ number: Math.round(100 * share) });

function Figure({ colour, chance, win }: Chance & { colour: string | null }) {
  const say = useSay();
  const title = say("Wins outright: {number}%", perCent(win));
  return (
    <>
      <span class="wu-meter" style={usePaint(colour)} title={title}>
        <u style={{ width: `${100 * chance}%` }} />
        <i style={{ width: `${100 * win}%` }} />
      </span>
      <b title={title}>{say("{number}%", perCent(chance))}</b>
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
  act: Act;
  /** Draw a choice on the table, or with null stop. */
  pointAt(choice: ChoiceChance | null): void;
}

export function AdviceTab({ tab, act, pointAt }: Props) {
  const say = useSay();
  const {
    status,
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
  return (
    <div class="wu-advice">
      <header>
        <strong>{title}</strong>
        {textButton(isPerfectPlay ? say("Good play") : say("Perfect play"), () =>
          act({ type: "mode", mode: "play", advice: true, perfectPlay: !isPerfectPlay }),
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
          title={say("Play this")}
          onPointerEnter={() => pointAt(choice)}
          onPointerLeave={() => pointAt(null)}
          onFocus={() => pointAt(choice)}
          onBlur={() => pointAt(null)}
          onClick={once(() => act(choice.intent))}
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
