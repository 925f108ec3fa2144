import { steady } from "../steady";

export const Icon = steady(({ d }: { d: string }) => (
  <svg class="wu-icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={d} />
  </svg>
));
