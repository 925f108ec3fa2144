/** Markdown that Python has turned into HTML, and cleaned. With `live`, a screen reader says it. */
export const Prose = ({ html, live }: { html: string; live?: boolean }) => (
  <div
    class="wu-prose tex2jax_ignore"
    aria-live={live ? "polite" : undefined}
    dangerouslySetInnerHTML={{ __html: html }}
  />
);
