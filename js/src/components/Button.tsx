export const button = (text: string, onClick: () => unknown, main = false) => (
  <button
    key={text}
    type="button"
    class={main ? "wu-button wu-main" : "wu-button"}
    // The second half of a double click would press whatever has come in this one's place.
    onClick={(event) => event.detail > 1 || onClick()}
  >
    {text}
  </button>
);
