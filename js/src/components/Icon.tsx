import { memoByValue } from "./memoByValue";

export const Icon = memoByValue(({ d }: { d: string }) => (
  <svg class="wu-icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={d} />
  </svg>
));
