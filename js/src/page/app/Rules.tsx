// The app's rules: the list of them, and the bar above one rule's card.

import { bareButton, iconButton } from "../../components/buttons";
import { Home, HomeButton } from "../../components/home";
import { Icon } from "../../components/Icon";
import { useSay } from "../../words";

interface Props {
  open(rule: number): void;
  leave(): void;
}

export function RuleList({ titles, open, leave }: Props & { titles: string[] }) {
  const say = useSay();
  return (
    <main class="wormup wu-thumb wu-rule-list">
      <header class="wu-where">
        <Home.Provider value={leave}>
          <HomeButton kind="wu-contents" />
        </Home.Provider>
        <h1>{say("Rules")}</h1>
      </header>
      <ol>
        {titles.map((title, k) => (
          <li>
            {bareButton(
              <>
                <b aria-hidden="true">{k + 1}</b> {title}
              </>,
              () => open(k),
            )}
          </li>
        ))}
      </ol>
    </main>
  );
}

export function RuleBar({ at, count, open, leave }: Props & { at: number; count: number }) {
  const say = useSay();
  const step = (name: string, icon: "left" | "right", to: number) =>
    iconButton(name, icon, () => to >= 0 && to < count && open(to), {
      "aria-disabled": to < 0 || to >= count,
    });
  return (
    <nav class="wormup wu-thumb wu-where wu-rule-bar">
      <button type="button" class="wu-contents" onClick={leave}>
        <Icon name="list" />
        {say("All the rules")}
      </button>
      <span class="wu-steps">
        {step(say("Previous rule"), "left", at - 1)}
        {step(say("Next rule"), "right", at + 1)}
      </span>
    </nav>
  );
}
