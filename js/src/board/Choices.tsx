// The answers that a question offers.
import { once } from "../components/buttons";
import { Emblem, usePaint } from "../components/looks";
import { keyTip } from "../input/keyTips";
import type { Choice, Intent, Prompt } from "../protocol";
import { useSay } from "../words";

interface Props {
  prompt: Prompt & { kind: "ask" };
  act(intent: Intent): unknown;
}

export const Choices = ({ prompt: { choices, several }, act }: Props) => (
  <span class="wu-answers">
    {choices.map((each, choice) => (
      <Answer
        {...each}
        several={several}
        pick={() => act({ type: "pick", choice })}
        shortcut={each.key}
      />
    ))}
  </span>
);

type AnswerProps = Omit<Choice, "key"> & { shortcut: string; several: boolean; pick(): unknown };

const Answer = ({ label, colour, picked, shortcut, several, pick }: AnswerProps) => (
  <button
    type="button"
    class="wu-button"
    style={usePaint(colour)}
    title={keyTip(useSay(), shortcut)}
    aria-pressed={several ? picked : undefined}
    onClick={several ? pick : once(pick)}
  >
    {colour && <Emblem colour={colour} />}
    {label}
  </button>
);
