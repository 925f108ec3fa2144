/** A button that reads as a link, for use inside a sentence or a list. */
export const textButton = (text: string, onClick: () => unknown) => (
  <button type="button" class="wu-link" onClick={onClick}>
    {text}
  </button>
);
