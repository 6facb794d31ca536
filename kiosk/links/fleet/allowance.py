"""A limit on how often something is done, which lets a burst through."""


class Allowance:
    """A token bucket that holds `burst` tokens, and regains one every `seconds_each` seconds."""

    def __init__(self, burst: int, seconds_each: float) -> None:
        self._burst, self._seconds_each = burst, seconds_each
        self._full_at = 0.0

    def take(self, now: float) -> bool:
        """Take a token if one is left, and return whether one was."""
        full_at = max(self._full_at, now) + self._seconds_each
        if allowed := full_at <= now + self._burst * self._seconds_each:
            self._full_at = full_at
        return allowed
