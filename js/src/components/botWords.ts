// What a seat's player is called. Each is whole, since an article or an ending may change with it.
import { phrase, type Say } from "../words";

type Form = "short" | "long" | "playedBy";

const BUILT_IN = new Map<string, Record<Form, string>>([
  [
    "sleepy",
    {
      short: phrase("sleepy"),
      long: phrase("the sleepy bot"),
      playedBy: phrase("Played by the sleepy bot"),
    },
  ],
  [
    "hasty",
    {
      short: phrase("hasty"),
      long: phrase("the hasty bot"),
      playedBy: phrase("Played by the hasty bot"),
    },
  ],
  [
    "wary",
    {
      short: phrase("wary"),
      long: phrase("the wary bot"),
      playedBy: phrase("Played by the wary bot"),
    },
  ],
  [
    "greedy",
    {
      short: phrase("greedy"),
      long: phrase("the greedy bot"),
      playedBy: phrase("Played by the greedy bot"),
    },
  ],
  [
    "random",
    {
      short: phrase("random"),
      long: phrase("the random bot"),
      playedBy: phrase("Played by the random bot"),
    },
  ],
  [
    "equilibrium",
    {
      short: phrase("equilibrium"),
      long: phrase("the equilibrium bot"),
      playedBy: phrase("Played by the equilibrium bot"),
    },
  ],
  [
    "steady",
    {
      short: phrase("steady"),
      long: phrase("the steady bot"),
      playedBy: phrase("Played by the steady bot"),
    },
  ],
  [
    "sharp",
    {
      short: phrase("sharp"),
      long: phrase("the sharp bot"),
      playedBy: phrase("Played by the sharp bot"),
    },
  ],
  [
    "expert",
    {
      short: phrase("expert"),
      long: phrase("the expert bot"),
      playedBy: phrase("Played by the expert bot"),
    },
  ],
]);

const ANY_OTHER = {
  short: "{name}",
  long: phrase("the {name} bot"),
  playedBy: phrase("Played by the {name} bot"),
};

export const botInWords = (say: Say, name: string, form: Form) =>
  say((BUILT_IN.get(name) ?? ANY_OTHER)[form], { name });
