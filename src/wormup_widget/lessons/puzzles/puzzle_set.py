"""`puzzles`: a lesson of puzzles that have just been found."""

from collections import Counter
from collections.abc import Iterator
from os import PathLike
from random import Random
from secrets import randbits

from ...analysis.solver.method import GOOD_PLAY
from ...engine.values import read_whole
from ...text import Phrase
from ..lesson import Lesson
from .puzzle import LEVELS, Level, Puzzle, Theme
from .search import THEMES_AT, PuzzleSearch, search_round

MOST = 200
# Each game is searched for the theme that has had least so far. A find counts as this many games,
# which keeps the themes mixed, and yet never waits long for a rare one.
GAMES_IN_A_FIND = 12


def puzzles(
    count: int = 10,
    level: int = 2,
    seed: int | None = None,
    *,
    path: str | PathLike[str] | None = None,
    learner: str | None = None,
    language: str | None = None,
    progress: bool = True,
) -> Lesson:
    """Find puzzles in games that the solver plays. Each takes a few seconds.

    level: at 1, two play, and you are told that this round may decide the game. At 2, three play,
        and you are not told. At 3, the choice pays off only in a later round.
    seed: the same one gives the same puzzles.
    path, learner, language: as for a `Lesson`.

    >>> puzzles(2, level=1, seed=1, progress=False)
    <Lesson 'Puzzles, level 1': 0 of 2 tasks done>
    """
    from tqdm.auto import tqdm

    count, level = read_whole(count, "count", ValueError), read_whole(level, "level", ValueError)
    if not 1 <= count <= MOST:
        raise ValueError(f"count must be from 1 to {MOST}, not {count}.")
    if level not in LEVELS:
        raise ValueError(f"level must be 1, 2 or 3, not {level}.")
    seed = randbits(32) if seed is None else read_whole(seed, "seed", ValueError)
    hidden = None if progress else True  # None hides it only where nobody would see it
    numbers = tqdm(range(1, count + 1), unit="puzzle", leave=False, disable=hidden)
    found = zip(numbers, find_puzzles(level, seed), strict=False)
    return Lesson(
        Phrase("Puzzles, level {level}", level=level),
        [puzzle.task(number) for number, puzzle in found],
        id=f"puzzles-{level}-{seed}",
        path=path,
        learner=learner,
        language=language,
    )


def find_puzzles(level: Level, seed: int) -> Iterator[Puzzle]:
    """Different puzzles, without end."""
    themes = Random(seed).sample(THEMES_AT[level], len(THEMES_AT[level]))
    effort, known = Counter[Theme](), set[str]()
    while True:
        theme = min(themes, key=effort.__getitem__)
        effort[theme] += 1
        search: PuzzleSearch | None = PuzzleSearch.begin(
            level, theme, f"{seed} {theme} {effort[theme]}"
        )
        while search:
            puzzle, search = search_round(search, GOOD_PLAY)
            if puzzle and puzzle.id not in known:
                known.add(puzzle.id)
                effort[puzzle.theme] += GAMES_IN_A_FIND
                yield puzzle
