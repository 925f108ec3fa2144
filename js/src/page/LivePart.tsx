// A board, lesson, card or plot in an exported page, and under a board, its file buttons.

import { useLayoutEffect, useRef } from "preact/hooks";
import { textButton } from "../components/buttons";
import { mount } from "../mount";
import { useSay } from "../words";
import type { Homework } from "./homework";
import { useFileChooser } from "./useFileChooser";

export function LivePart({ homework, number }: { homework: Homework; number: number }) {
  const say = useSay();
  const host = useRef<HTMLDivElement>(null);
  const chooser = useFileChooser((file) => homework.openGame(number, file));
  const { kind, transport, fault, earlier } = homework.parts[number] ?? {};
  useLayoutEffect(() => {
    if (host.current && transport) return mount(host.current, transport);
  }, [transport]);
  if (!transport) return null;

  return (
    <>
      <div ref={host} inert={kind !== "fixed" && homework.progress < 1} />
      {(kind === "board" || fault) && (
        <div class="wormup wu-files wu-thumb">
          {fault && <p role="alert">{fault}</p>}
          {earlier !== undefined &&
            textButton(say("Go back to the game before"), () => homework.goBack(number))}
          {kind === "board" && (
            <>
              {textButton(say("Save this game"), () => homework.saveGame(number))}
              {textButton(say("Open a saved game"), chooser.open)}
              {chooser.input}
            </>
          )}
        </div>
      )}
    </>
  );
}
