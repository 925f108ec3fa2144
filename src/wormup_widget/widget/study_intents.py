"""What the page asks of a board beyond a turn: stepping, notes, setting up and presenting."""

from collections.abc import Callable
from dataclasses import replace

from ..engine.actions import Bids, Pivot
from ..engine.errors import IllegalAction
from ..engine.values import read_colour, read_point, read_text
from ..study import disk
from ..study.keeper import Keeper, unused_name
from ..study.lines import end_of_moment, end_of_round, named_node
from ..study.marks import Arrow, Label, Ring
from ..study.node import Node
from ..views.scope import first_round
from .classroom import Classroom
from .desk import Desk
from .draft import Draft
from .intents import Handler, Message
from .running import go_before_the_crash, go_to_next_course, start_of_run
from .sharing import file_stem


def _node(game: Desk, intent: Message) -> Node:
    if node := game.study.nodes.get(intent["node"]):
        return node
    raise IllegalAction("", "That moment has been deleted.")


def _pause(game: Desk, intent: Message) -> None:
    game.playing = False


def _seat(game: Desk, intent: Message) -> None:
    bots = {p: bot for p, bot in game.bots.items() if p in game.position.players}
    bots[read_colour(intent["player"], ValueError, game.position.players)] = intent["bot"]
    game.seat({player: bot for player, bot in bots.items() if bot is not None})


def _walk(game: Classroom, intent: Message) -> None:
    cursor, fine = game.cursor, intent.get("fine")
    if game.mode == "present" and intent["way"] in ("back", "forward"):
        game.page(forward=intent["way"] == "forward", every_moment=bool(fine))
        return
    ways: dict[str, Callable[[], Node | None]] = {
        "first": lambda: game.study.root,
        "back": lambda: game.node.parent if fine else cursor.moment_before(),
        "forward": lambda: cursor.next if fine else cursor.moment_after(),
        "last": lambda: cursor.line[-1],
    }
    node = ways[intent["way"]]()
    if node and node is not game.node:
        game.go(node)


def _jump(game: Desk, intent: Message) -> None:
    line = game.cursor.line
    game.go(end_of_round(line, round(intent["round"]) - first_round(line)))


def _panel(game: Desk, intent: Message) -> None:
    game.panel_open = bool(intent["open"])
    game.set_mode(game.mode if game.panel_open else "play")


def _mode(game: Desk, intent: Message) -> None:
    if intent.get("advice"):
        game.check_table_is_kept()
    game.set_mode(intent["mode"])
    game.advising = bool(intent.get("advice"))


def _note(game: Desk, intent: Message) -> None:
    node, text = _node(game, intent), read_text(intent["text"], "A note", ValueError)
    node.write(replace(node.notes, text=node.notes.text.edit(text)))


def _rename(game: Desk, intent: Message) -> None:
    node, text = _node(game, intent), read_text(intent["text"], "A name", ValueError)
    # A line that goes straight on may show a name that other forks along it show too.
    if node.is_branch:
        node = named_node(node) or node
    node.write(replace(node.notes, name=node.notes.name.edit(text.strip())))


def _replaced(game: Desk, intent: Message) -> None:
    node = _node(game, intent)
    node.write(node.notes.settled(add_back=bool(intent["keep"])))


def _branch(game: Desk, intent: Message) -> None:
    """Go to where a branch begins, with its own line ahead, whatever was being followed."""
    branch = _node(game, intent)
    *_, end = branch.onward()
    game.go(end)
    game.go(end_of_moment(branch))


def _undelete(game: Desk, intent: Message) -> None:
    if game.study.bin:
        game.study.undelete()
    game.notice = None


def _what_if(game: Desk, intent: Message) -> None:
    reveal = _node(game, intent)
    if isinstance(reveal.action, Bids) and game.cursor.passes(reveal):
        game.what_if(game.cursor.line, reveal, {intent["player"]: intent["face"]})


def _save(game: Desk, intent: Message) -> None:
    study = game.study
    if study.keeper and not study.keeper.retired and not study.keeper.fault:
        return
    if study.keeper:
        study.keeper.retire("")
    path = unused_name(disk.full_path(file_stem(study) + disk.STUDY_SUFFIX))
    Keeper(study, path, f"To open it another day, run wu.Board(path={path.name!r}).")


def _copy(game: Desk, intent: Message) -> None:
    add = bool(intent["keep"])
    if game.study.keeper:
        game.study.keeper.settle_copy(add=add)


def _dismiss(game: Desk, intent: Message) -> None:
    if intent.get("news") and game.study.keeper:
        game.study.keeper.news = ""
    else:
        game.notice = None


def _mark(game: Desk, intent: Message) -> None:
    start, end = (read_point(point, "A mark's place", ValueError) for point in intent["points"])
    if intent["tool"] == "erase":
        game.erase(end)
    elif intent["tool"] == "label":
        game.draw(Label(game.anchor(end), intent["text"]))
    elif intent["tool"] == "ring" or game.anchor(start) == game.anchor(end):
        game.draw(Ring(game.anchor(end)))
    else:
        game.draw(Arrow(game.anchor(start), game.anchor(end)))


def _draft(game: Desk, intent: Message) -> None:
    draft = game.draft
    changes: dict[str, Callable[[], Draft]] = {
        "slide": lambda: draft.slid(intent["player"], intent["by"]),
        "bend": lambda: draft.bent(intent["player"], intent["points"]),
        "post": lambda: draft.with_post(intent["post"], intent["to"]),
        "add": lambda: draft.with_piece(intent["piece"]),
        "move-piece": lambda: draft.with_piece_moved(intent["piece"], intent["part"], intent["by"]),
        "size": lambda: draft.with_piece_grown(intent["piece"], intent["by"]),
        "remove": lambda: draft.without_piece(intent["piece"]),
        "player": lambda: draft.toggled(intent["player"]),
        "resting": lambda: draft.with_resting(intent["player"], intent["face"]),
        "rules": lambda: draft.with_rules(intent["rules"]),
    }
    try:
        game.draft = changes[intent["change"]]()
    except ValueError as refusal:
        raise IllegalAction("setup", str(refusal)) from None


BOARD_INTENTS: dict[object, Handler[Classroom]] = {
    "pause": _pause,
    "resume": lambda game, i: game.let_bot_act(),
    "again": lambda game, i: game.play_again(
        start_of_run(game.node) if game.position.run else None
    ),
    "next-course": lambda game, i: go_to_next_course(game),
    "before-crash": lambda game, i: go_before_the_crash(game),
    "seat": _seat,
    "walk": _walk,
    "jump": _jump,
    "go": lambda game, i: game.go(_node(game, i)),
    "branch": _branch,
    "panel": _panel,
    "mode": _mode,
    "note": _note,
    "replaced": _replaced,
    "rename": _rename,
    "promote": lambda game, i: _node(game, i).promote_by_hand(),
    "delete": lambda game, i: game.delete(_node(game, i)),
    "undelete": _undelete,
    "compare": lambda game, i: game.compare(None if i["node"] is None else _node(game, i)),
    "what-if": _what_if,
    "save": _save,
    "copy": _copy,
    "dismiss": _dismiss,
    "name": lambda game, i: game.name_teams({**game.names, i["player"]: i["text"]}),
    "rebid": lambda game, i: game.rebid(i["player"]),
    "stage": lambda game, i: game.next_stage(),
    "new-class": lambda game, i: game.new_class(),
    "mark": _mark,
    "draft": _draft,
    "leave-set-up": lambda game, i: game.leave_set_up(keep=bool(i["keep"])),
    "keep-swing": lambda game, i: game.keep_swing(Pivot(i["hold"], i["degrees"])),
}
