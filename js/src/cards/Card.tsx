// A rule card: in a cell of its own, or opened over a board's table.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { classesAlone } from "../board/arrangement";
import { useSpace } from "../board/size";
import { useInView } from "../browser/useInView";
import { closeButton } from "../components/buttons";
import { Looks } from "../components/looks";
import { Prose } from "../components/Prose";
import { ScrollBox } from "../components/ScrollBox";
import { useWatched } from "../components/useRepaint";
import { deletes } from "../input/keys";
import { Plot } from "../plots/Plot";
import type { Card, RuleView } from "../protocol";
import type { Connection } from "../transport/connection";
import { useSay } from "../words";
import { Example } from "./Example";

const RuleWords = ({ rule, children }: { rule: RuleView; children?: ComponentChildren }) => {
  const say = useSay();
  return (
    <ScrollBox kind="wu-rule-words">
      <strong class="wu-title">{rule.title}</strong>
      {rule.published && (
        <p>
          <small>{say("The game's rule")}</small> {rule.published}
        </p>
      )}
      {rule.house && (
        <p>
          <small>{say("Our ruling")}</small> {rule.house}
        </p>
      )}
      {children}
    </ScrollBox>
  );
};

interface Props {
  connection: Connection;
  id: string;
  rule: RuleView;
  magnified?: number;
  close(): void;
}

/** The words are already here, and need no kernel. The example is asked for. */
export function OpenCard({ connection, id, rule, magnified, close }: Props) {
  const say = useSay();
  const [card, setCard] = useState<Card | undefined>(undefined);
  useEffect(() => {
    void connection
      .ask({ type: "card", rule: id })
      .then((reply) => setCard(reply.card ?? undefined));
  }, [id, say.language]);
  const section = useRef<HTMLElement>(null);
  useInView(section, id);
  return (
    <section
      ref={section}
      class="wu-rule wu-opened"
      aria-label={say("Rule: {title}", { title: rule.title })}
    >
      <RuleWords rule={rule} />
      {card ? <Example card={card} magnified={magnified} /> : <div class="wu-example" />}
      {closeButton(say("Close the rule"), close)}
    </section>
  );
}

export function CardAlone({ connection }: { connection: Connection }) {
  const say = useSay();
  const root = useRef<HTMLDivElement>(null);
  const { plots } = useWatched(connection).view;
  const card = connection.view.card as Card;
  const [at, setAt] = useState(card.opens);
  const frame = card.frames[at];
  const data = useMemo(() => ({ ...connection.view.sources, ...frame?.sources }), [frame]);
  const feed = { data, now: frame?.plotted ?? null };
  return (
    <Looks.Provider value={connection.view.settings.looks}>
      <div
        ref={root}
        class={`wormup wu-card ${classesAlone(useSpace(root))}`}
        onKeyDownCapture={(event) => deletes(event.key) && event.stopPropagation()}
        // JupyterLab would hand the focus to the cell.
        onMouseDownCapture={(event) => event.stopPropagation()}
      >
        <section class="wu-rule" aria-label={say("Rule: {title}", { title: card.title })}>
          <RuleWords rule={card}>{card.note && <Prose html={card.note} />}</RuleWords>
          <Example card={card} onStep={setAt} />
        </section>
        {plots.map((plot) => (
          <Plot key={plot.item.root_id} connection={connection} plot={plot} feed={feed} />
        ))}
      </div>
    </Looks.Provider>
  );
}
