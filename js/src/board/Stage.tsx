// The table with all that lies over it, and the bar beneath.
import type { ComponentChildren } from "preact";
import { Controls, Overlay } from "../arcade/Panels";
import { OpenCard } from "../cards/Card";
import { endsPlay } from "../input/keys";
import { Table } from "../table/Table";
import { Announcer } from "./Announcer";
import { Bar } from "./Bar";
import { Caption } from "./Caption";
import { Celebration, KernelNotice, Refusal } from "./Notices";
import type { Live } from "./useBoard";

interface Props {
  live: Live;
  magnified?: number;
  /** More notices. */
  children?: ComponentChildren;
}

export function Stage({ live, magnified, children }: Props) {
  const { connection, state, motion, swinging, drawing, act } = live;
  const { openRule, toggleRule, chip, refusal } = live;
  const { prompt } = state;
  const rule = connection.view.rulebook[openRule];
  const halted = !live.arcade.running && live.arcade.speed !== "step" && !state.ahead;
  const paused = prompt.kind === "arcade" && halted && !!state.run?.seconds;
  const quiet = !motion.moving && !state.editor?.notices.length && !state.editor?.differs;
  return (
    <>
      <div class="wu-stage" data-hit={state.run?.hit ?? undefined}>
        <Table live={live} magnified={magnified} />
        <Announcer live={live} />
        <Caption state={state} hushed={motion.moving && endsPlay(prompt)} openRule={toggleRule} />
        {state.run && <Overlay run={state.run} count={live.arcade.count} />}
        {quiet && prompt.kind === "ended" && prompt.won && (
          <Celebration winner={prompt.colour ?? ""} />
        )}
        {quiet && prompt.kind === "over" && prompt.colour && (
          <Celebration winner={prompt.colour} text={prompt.text} />
        )}
        {quiet && prompt.kind === "verdict" && prompt.tone === "right" && prompt.winner && (
          <Celebration winner={prompt.winner} />
        )}
        <div class="wu-notices">
          {children}
          {paused && <p role="status">Paused. Press Space to go on.</p>}
          {refusal ? (
            <Refusal text={refusal.text} chip={chip(refusal.rule)} />
          ) : (
            prompt.kind === "setup" && prompt.fault && <Refusal text={prompt.fault} chip={null} />
          )}
          <KernelNotice connection={connection} />
        </div>
        {rule && (
          <OpenCard
            key={openRule}
            {...{ connection, rule, id: openRule, magnified }}
            close={() => toggleRule(openRule)}
          />
        )}
      </div>
      <Bar {...{ state, swinging, drawing, act }} moving={motion.moving} chip={chip(prompt.rule)}>
        {prompt.kind === "arcade" && <Controls arcade={live.arcade} begun={!!state.run?.seconds} />}
      </Bar>
    </>
  );
}
