// The table with all that lies over it, and the bar beneath.
import type { ComponentChildren } from "preact";
import { Controls, Overlay } from "./arcade/Panels";
import { OpenCard } from "./cards/Card";
import { Announcer } from "./panels/Announcer";
import { Bar } from "./panels/Bar";
import { Caption } from "./panels/Caption";
import { Celebration, KernelNotice, Refusal } from "./panels/Notices";
import { Table } from "./table/Table";
import type { Live } from "./useBoard";

interface Props {
  live: Live;
  magnified?: number;
  /** More notices. */
  children?: ComponentChildren;
}

export function Stage({ live, magnified, children }: Props) {
  const { model, link, state, motion, swinging, drawing, act } = live;
  const { openRule, toggleRule, chip, refusal } = live;
  const { offer } = state;
  const rule = model.get("_rulebook")[openRule];
  const halted = !live.arcade.running && live.arcade.speed !== "step" && !state.ahead;
  const paused = offer.kind === "arcade" && halted && !!state.run?.seconds;
  const quiet = !motion.moving && !state.notice && !state.differs;
  return (
    <>
      <div class="wu-stage" data-hit={state.run?.hit ?? undefined}>
        <Table live={live} magnified={magnified} />
        <Announcer live={live} />
        <Caption state={state} openRule={toggleRule} />
        {state.run && <Overlay run={state.run} count={live.arcade.count} />}
        {quiet && offer.kind === "ended" && offer.won && (
          <Celebration winner={offer.colour ?? ""} />
        )}
        {quiet && offer.kind === "over" && offer.colour && (
          <Celebration winner={offer.colour} text={offer.text} />
        )}
        {quiet && offer.kind === "verdict" && offer.tone === "right" && offer.winner && (
          <Celebration winner={offer.winner} />
        )}
        <div class="wu-notices">
          {children}
          {paused && <p role="status">Paused. Press Space to go on.</p>}
          {refusal ? (
            <Refusal text={refusal.text} chip={chip(refusal.rule)} />
          ) : (
            offer.kind === "setup" && offer.fault && <Refusal text={offer.fault} chip={null} />
          )}
          <KernelNotice link={link} />
        </div>
        {rule && (
          <OpenCard
            key={openRule}
            {...{ link, rule, id: openRule, magnified }}
            close={() => toggleRule(openRule)}
          />
        )}
      </div>
      <Bar {...{ state, swinging, drawing, act }} moving={motion.moving} chip={chip(offer.rule)}>
        {offer.kind === "arcade" && <Controls arcade={live.arcade} begun={!!state.run?.seconds} />}
      </Bar>
    </>
  );
}
