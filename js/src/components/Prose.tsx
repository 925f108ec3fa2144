/**
 * Markdown that Python has turned into HTML, and cleaned. With `live`, a screen reader says it.
 * It is only ever replaced whole, so a browser may translate it.
 */
export const Prose = ({ html, live }: { html: string; live?: boolean }) => (
  <div
    class="wu-prose tex2jax_ignore"
    translate
    aria-live={live ? "polite" : undefined}
    dangerouslySetInnerHTML={{ __html: html }}
  />
);
