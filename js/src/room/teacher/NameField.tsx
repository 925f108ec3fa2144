// A name that the teacher can type over.

import { leavesOnEnter } from "../../input/focus";
import { useSay } from "../../words";

export function NameField(props: { name: string; rename(name: string): Promise<unknown> }) {
  const [say, { name, rename }] = [useSay(), props];
  return (
    <input
      key={name}
      class="wu-field"
      aria-label={say("Rename {name}", { name })}
      title={say("Rename")}
      defaultValue={name}
      onKeyDown={leavesOnEnter(name)}
      onBlur={async ({ currentTarget: box }) => {
        if (box.value === name) return;
        await rename(box.value);
        box.value = name;
      }}
    />
  );
}
