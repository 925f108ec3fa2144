"""The study editor as its owner sees it."""

from typing import Literal

from ....study.lines import difference
from ....study.tree import Study
from ....text import Message, Translator
from ...game.hints import ByDevice, say_hint
from ...protocol import intents, prompts, views
from .editor import StudyEditor


def editor_view(
    editor: StudyEditor, more_notices: list[views.NoticeView], say: Translator, *, can_save: bool
) -> views.Editor:
    cursor, study, notice = editor.game.cursor, editor.study, editor.notice
    node, notices = cursor.node, []
    if notice and notice.node is node:
        action = notice.action and views.NoticeAction(say(notice.action[0]), notice.action[1])
        notices.append(views.NoticeView(say(notice.text), action, intents.Dismiss()))
    return views.Editor(
        panel=editor.panel_open,
        behind=node.parent is not None,
        listed=node.id if node in study.noted else cursor.moment(node.index).id,
        differs=say(difference(cursor.line, editor.compared.line)) if editor.compared else None,
        dashed=editor.other_line is not None,
        undelete=bool(study.bin),
        is_a_lesson=bool(study.noted),
        saving=_saving(study, say) if can_save else views.Saving(),
        notices=[*notices, *more_notices],
    )


def annotate_prompt(say: Translator) -> prompts.AnnotatePrompt:
    hints: dict[intents.Tool, ByDevice] = {
        "arrow": ByDevice(
            Message("Drag for an arrow, or click for a ring."),
            Message("Drag for an arrow, or tap for a ring."),
            Message("Aim with the arrow keys, and press Space at each end of the arrow."),
        ),
        "ring": ByDevice(
            Message("Click where the ring goes."),
            Message("Tap where the ring goes."),
            Message("Aim with the arrow keys, and press Space for a ring."),
        ),
        "label": ByDevice(
            Message("Click where the label goes, and then type its words."),
            Message("Tap where the label goes, and then type its words."),
            Message("Aim with the arrow keys, press Space, and then type the label's words."),
        ),
        "erase": ByDevice(
            Message("Click a mark to rub it out."),
            Message("Tap a mark to rub it out."),
            Message("Aim at a mark with the arrow keys, and press Space to rub it out."),
        ),
    }
    return prompts.AnnotatePrompt(
        hints={tool: say_hint(hint, say) for tool, hint in hints.items()},
        text=say(Message("Mark the table.")),
    )


def _saving(study: Study, say: Translator) -> views.Saving:
    saver = study.autosaver
    if saver is None or saver.retired:
        unsaved = study.revision != study.saved_revision and study.noted
        return views.Saving("unsaved" if unsaved else "none", news=say(saver.news if saver else ""))
    news, copy, file = saver.news, "", saver.path.name
    if saver.fault:
        news = Message(
            "Cannot save {path}. {reason} "
            "Your work is still here, and Study ▸ Share can download it.",
            path=str(saver.path),
            reason=saver.fault,
        )
    if saver.copy:
        other = saver.copy.path.name
        copy = say(Message("{other} holds work that is not in {file}.", other=other, file=file))
    status: Literal["failed", "kept"] = "failed" if saver.fault else "kept"
    return views.Saving(status, file if saver.is_chosen else "", say(news), copy)
