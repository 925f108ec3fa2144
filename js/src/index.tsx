import { render as paint } from "preact";
import { Board } from "./Board";
import { CardAlone } from "./cards/Card";
import { connect } from "./host";
import { Link } from "./link";
import { type Model, withStateRead } from "./model";
import { NotLive } from "./panels/NotLive";
import { Plot } from "./panels/Plot";

const PlotAlone = ({ model, link }: { model: Model; link: Link }) => (
  <div class="wormup wu-alone">
    {model.get("_plots").map((plot) => (
      <>
        <Plot link={link} plot={plot} />
        {plot.caption && <p class="wu-plot-caption tex2jax_ignore">{plot.caption}</p>}
      </>
    ))}
  </div>
);

export async function render(view: { model: Model; el: HTMLElement }) {
  const [model, el] = [withStateRead(view.model), view.el];
  const link = new Link(model, await connect(model));
  el.classList.add("wu-host");
  const View = model.get("_state") ? Board : model.get("_card") ? CardAlone : PlotAlone;
  paint(
    <>
      <View model={model} link={link} />
      <NotLive link={link} />
    </>,
    el,
  );
  return () => {
    paint(null, el);
    link.close();
  };
}
