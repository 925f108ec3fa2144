// How Python's start is going, and what has gone wrong with it or with the storage.

import { useState } from "preact/hooks";
import { Notice } from "../components/Notice";
import { useSay } from "../words";
import type { Homework } from "./homework";

/** It stays in sight, wherever the page has been scrolled to. */
export function StatusBanner({ homework }: { homework: Homework }) {
  const [say, { progress, restarted, failure, storage }] = [useSay(), homework];
  const [dismissed, dismiss] = useState("");
  const news = [
    restarted && say("The game got stuck, so it was started again. Your progress is safe."),
    storage.refused &&
      say(
        "This browser will not keep your work. Hand in, or save your game, before you close the page.",
      ),
  ].filter(Boolean);
  const told = `${news} ${progress}`;
  return (
    <div class="wu-status">
      {failure ? (
        <Notice kind="wu-banner" urgent>
          {say("The game could not start. Reload the page, or try a newer browser.")}{" "}
          <small>{say(failure.trim().split("\n").at(-1) ?? "")}</small>
        </Notice>
      ) : (
        progress < 1 && (
          <label>
            {say("Starting the game…")} <progress value={progress} />
          </label>
        )
      )}
      {news.length > 0 && dismissed !== told && (
        <Notice kind="wu-banner" urgent dismiss={() => dismiss(told)}>
          {news.join(" ")}
        </Notice>
      )}
    </div>
  );
}
