// The screens that come before the game: each has the worm, a few words, and at most one box.
import type { ComponentChildren } from "preact";
import { Mascot } from "../../components/Mascot";
import { useSay } from "../../words";

export const Welcome = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <div class="wormup wu-welcome wu-thumb">
    <Mascot />
    <h1>{title}</h1>
    {children}
  </div>
);

interface Props {
  label: string;
  kind: "name" | "code";
  fault: string;
  onJoin(typed: string): unknown;
}

export const JoinForm = ({ label, kind, fault, onJoin }: Props) => {
  const say = useSay();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onJoin(String(new FormData(event.currentTarget).get(kind)));
      }}
    >
      <label>
        {label}
        <input
          class="wu-field"
          name={kind}
          autocomplete="off"
          autocapitalize={kind === "code" ? "characters" : "words"}
          spellcheck={false}
          enterkeyhint="go"
        />
      </label>
      <button type="submit" class="wu-button wu-main">
        {say("Join")}
      </button>
      <p class="wu-wrong" role="alert">
        {fault}
      </p>
    </form>
  );
};
