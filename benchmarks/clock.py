"""Times a click in a page, and the floor and the peer to set it against."""

BARE = '''
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "bare";
        const text = button.appendChild(new Text("0"));
        button.onclick = () => model.send({});
        model.on("change:count", () => { text.data = model.get("count") });
    } }"""
    count = traitlets.Int().tag(sync=True)
bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "count", bare.count + 1))
'''

CHESS = """
import chess, chess.svg, ipywidgets, random
game, rng = chess.Board(), random.Random(0)
picture = ipywidgets.HTML(chess.svg.board(game, size=300))
button = ipywidgets.Button(description="Chess move")
def move(_):
    if game.is_game_over():
        game.reset()
    game.push(rng.choice(list(game.legal_moves)))
    picture.value = chess.svg.board(game, size=300, lastmove=game.peek())
button.on_click(move)
peer = ipywidgets.HBox([button, picture.add_class("chess")])
"""

# From the button's release, until the frame that shows Python's answer has been painted.
STOPWATCH = """([element, watched]) => {
    window.lap = new Promise(done => {
        let start;
        addEventListener("pointerup", e => start = e.timeStamp, {once: true, capture: true});
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => {
                const channel = new MessageChannel();
                channel.port1.onmessage = () => done(performance.now() - start);
                channel.port2.postMessage(0);
            });
        });
        observer.observe(element, watched);
    }) }"""


def timed_click(page, element, watched, pixel, lap):
    page.mouse.move(*pixel)
    # A pause that is no multiple of a frame, so that clicks fall all through the frame.
    page.wait_for_timeout(300 + lap * 7 % 17)
    page.evaluate(STOPWATCH, [element.element_handle(), watched])
    page.mouse.click(*pixel)
    return page.evaluate("lap")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
