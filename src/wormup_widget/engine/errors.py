"""What the engine raises when it says no."""


class IllegalAction(ValueError):
    """An action that the rules refuse. `rule` is the id of the rule, such as "rest"."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule

    def __str__(self) -> str:
        return str(self.args[1])


class InvalidPosition(ValueError):
    """A table that cannot be. The message names the pieces at fault, and `spots` locates them."""

    def __init__(self, message: str, *spots: tuple[float, float]) -> None:
        super().__init__(message)
        self.spots = spots
