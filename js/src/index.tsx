import { render } from "preact";
import { Board } from "./Board";
import { Link } from "./link";
import type { Model } from "./model";

export default {
  render({ model, el }: { model: Model; el: HTMLElement }) {
    const link = new Link(model);
    render(<Board model={model} link={link} />, el);
    return () => {
      render(null, el);
      link.close();
    };
  },
};
