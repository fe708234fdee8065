"""The colours and glyphs of every screen, and which of them this terminal can show."""

import os
import re
import sys
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

# Terminals disagree on the width of joined and modified emoji, so each is shown by its parts.
_JOINERS = re.compile("[\u200d\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff]")
_LOOKALIKES = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2013\u2014\u00f8\u00d8\u0142\u0141\u00df", "''\"\"--oOlLs"
)


# These are the terminal's own colours, of those that read on a light and on a dark background.
TONES = {
    "": "none",
    "bold": "bold",
    "gone": "dim",
    "cursor": "reverse",
    "hurt": "red",
    "alarm": "bold red",
    "ask": "black on yellow",
    "good": "bold green",
    "side-a": "bright_blue",
    "side-b": "magenta",
    "side-a bold": "bold bright_blue",
    "side-b bold": "bold magenta",
}


def side_tone(index: int, bold: bool = False) -> str:
    return f"side-{'ab'[index]} bold" if bold else f"side-{'ab'[index]}"


class Look(NamedTuple):
    frame: str = "╭╮╰╯─│"
    block: str = "█"
    highest: int = sys.maxunicode  # Its font is sure to have the characters up to this one.
    joints: str = "┬┴├┤┼"
    gauge: str = "■·│"  # These are a model that is left, one that is lost, and the break point.
    arrow: str = "→"
    has_bright_colours: bool = True
    step: str = "\u203a"

    def style(self, tone: str) -> str:
        return (
            TONES[tone] if self.has_bright_colours else TONES[tone].replace("bright_blue", "cyan")
        )

    def shown(self, text: str) -> str:
        if text.isascii():
            return text
        text = _JOINERS.sub("", text)
        return text if self.highest == sys.maxunicode else "".join(map(self._letter, text))

    def _letter(self, letter: str) -> str:
        if (
            ord(letter) <= self.highest
            or letter in self.frame + self.block + self.joints + self.gauge
        ):
            return letter
        base = unicodedata.normalize("NFKD", letter.translate(_LOOKALIKES))[0]
        return base if base.isascii() else "?"


UNICODE = Look()
CONSOLE = Look("┌┐└┘─│", highest=0xFF, gauge="█·│", arrow=">", has_bright_colours=False, step=">")
ASCII = Look("++++-|", "#", 0x7F, "+++++", "#.|", ">", False, ">")


def detect(environ: Mapping[str, str] = os.environ) -> Look:
    # Given LANG=C, Python itself sets LC_CTYPE to C.UTF-8, which says nothing of the terminal.
    ctype = environ.get("LC_CTYPE", "")
    ctype = "" if ctype == "C.UTF-8" and sys.flags.utf8_mode else ctype
    locale = environ.get("LC_ALL") or ctype or environ.get("LANG") or "utf8"
    if "utf8" not in locale.casefold().replace("-", "") and ("." in locale or "_" not in locale):
        return ASCII
    return CONSOLE if environ.get("TERM", "").startswith("linux") else UNICODE
