"""Slows a flood of joins from one address, without holding up a whole class that shares one."""

AT_ONCE = 120  # students
SECONDS_EACH = 1.0  # after those


class JoiningPace:
    """The addresses are only ever in memory."""

    def __init__(self) -> None:
        self._clear_at: dict[str, float] = {}

    def wait_for(self, address: str, now: float) -> float:
        """Book a join, and return the seconds that it has to wait."""
        self._clear_at = {each: at for each, at in self._clear_at.items() if at > now}
        self._clear_at[address] = clear_at = self._clear_at.get(address, now) + SECONDS_EACH
        return max(0, clear_at - now - AT_ONCE * SECONDS_EACH)
