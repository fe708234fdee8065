"""What a check of a club has to say."""

import shlex
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A fault keeps someone out, stops a game or leaks one. With advice alone, the club works."""

    kind: Literal["Fault", "Advice", "Not checked"]
    cause: str
    cure: str


def sudo(*words: object) -> str:
    """A command that can be pasted, whatever is in its paths."""
    return shlex.join(["sudo", *map(str, words)])
