"""Write docs/rules.md from the engine's rulebook: python -m scripts.rules_page"""

from pathlib import Path

from wormup_widget import Rules
from wormup_widget.engine.rulebook import rulebook

PAGE = Path(__file__).resolve().parents[1] / "docs" / "rules.md"

OPENING = """# The rules

<!-- Written by scripts/rules_page.py from engine/rulebook.py. -->

Worm Up! is by Alex Randolph. These are the rules of its English dice edition, in our words. Where
those rules are silent we made a ruling, and it is marked as ours. If you are new to the game, start
with [Learn the game](learn-the-game.md).

Each heading gives the rule's id, which `wu.explain` takes and an `IllegalAction` has as its `rule`.
The rules from `obstacle` on are for [courses and the arcade](play-the-arcade.md), and come from a
published description of the game as a video game. [Python](python.md#options) has the options and
the exact measures.
"""


def page() -> str:
    parts = [OPENING]
    for rule_id, rule in rulebook(Rules()).items():
        parts.append(f"## {rule.title} (`{rule_id}`)\n")
        parts += [f"{rule.published}\n"] if rule.published else []
        parts += [f"*Our ruling:* {rule.house}\n"] if rule.house else []
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
