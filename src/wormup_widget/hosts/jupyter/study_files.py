"""Opening a study's file for a board, which takes the file over from any earlier board."""

from os import PathLike
from pathlib import Path

from ...storage import disk
from ...study.file import copies, files
from ...study.file.autosave import StudyAutosaver, autosaver_of
from ...study.merging import merge_earlier
from ...study.tree import Study
from ...text import Message, Text
from .rerun.session import begin_session


def open_with_autosave(
    path: str | PathLike[str], study: Study, *, adopt: bool, any_start: bool, is_chosen: bool = True
) -> Study:
    """The study to work on, joined with what the file holds and kept there from now on.

    With `adopt`, the caller holds `study` and its nodes, so that is the one returned.
    With `any_start`, `study` is only what to begin with if there is no file.
    """
    asked = disk.full_path(path)
    news: Text = ""
    for candidate in disk.numbered_names(asked):
        autosaver, found = _opened(candidate)
        if found is None or any_start or found.root.position == study.root.position:
            break
    if candidate != asked:
        news = Message(
            "{theirs} starts from another position, so it has been left as it is. "
            "This board is kept in {ours}.",
            theirs=asked.name,
            ours=candidate.name,
        )
    if found is not None and not adopt:
        study = found
    if found is study:
        begin_session(study)
    if not (autosaver and autosaver.study is study):
        _take_over(candidate)
        moved = _leave_old_file(study, candidate)
        news = news or moved
        if found is not None and found is not study:
            promoted = list(study.promotions)
            merge_earlier(study, found)
            begin_session(study, already_promoted=promoted)
            study.on_disk[candidate] = found.on_disk.get(candidate, b"")
        autosaver = StudyAutosaver(study, candidate, is_chosen=is_chosen)
    with study.lock:
        autosaver.news, autosaver.copy = news, copies.find_copy(study, candidate)
    return study


def _opened(path: Path) -> tuple[StudyAutosaver | None, Study | None]:
    """A file's autosaver if it has one, and its study. Memory may be ahead of the disk."""
    if autosaver := autosaver_of(path):
        autosaver.flush()
    exists = path.exists()
    if (
        autosaver
        and autosaver.path == path
        and autosaver.holds_the_file()
        and (exists or autosaver.fault)
    ):
        return autosaver, autosaver.study
    return None, files.load(path) if exists else None


def _take_over(path: Path) -> None:
    if previous := autosaver_of(path):
        taken_over = Message(
            "A newer board has taken over {file}, so what you do here no longer goes into "
            "it. Run this cell again before you go on.",
            file=path.name,
        )
        previous.retire(taken_over if previous.is_chosen else "")


def _leave_old_file(study: Study, new: Path) -> Text:
    """Stop saving a study where it has been kept so far. Returns what to tell the user."""
    if not (old := study.autosaver) or old.retired:
        return ""
    old.retire("")
    moved = Message(
        "This study is now kept in {new}, and not in {old}.", new=new.name, old=old.path.name
    )
    return moved if old.is_chosen else ""
