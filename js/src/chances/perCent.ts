import type { Say } from "../words";

/** As Python words it: a chance is not rounded to a certainty, unless it is within the noise. */
export function perCent(say: Say, share: number) {
  const doubt = Math.min(share, 1 - share);
  if (doubt <= 0.0005 || doubt > 0.005)
    return say("{number}%", { number: Math.round(100 * share) });
  return share < 0.5
    ? `<${say("{number}%", { number: 1 })}`
    : `>${say("{number}%", { number: 99 })}`;
}
