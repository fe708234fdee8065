"""Letters and digits built of blocks, five dots high, at any scale."""

from core.text import folded

HEIGHT = 5
SIZES = (4, 3, 2, 1)  # A dot of a sign is so many cells wide, and half as many high.

_HALVES = {"  ": " ", "# ": "\u2580", " #": "\u2584", "##": "\u2588"}
# These small letters are drawn as others are: a few Latin ones, then Cyrillic, and then Greek.
_PLAIN = str.maketrans(
    "\xf8\u0142\u0111\u0131_"
    "\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0445\u0456"
    "\u03b1\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7"
    "\u03b3\u03c0\u03c6",
    "oldi " + "abekmhopctxi" + "abezhikmnoptyx" + "\u0433\u043f\u0444",
)

# Each is five rows of dots, from the top.
_GLYPHS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    " ": ".. .. .. .. ..",
    "&": "... .#. ### .#. ...",
    "-": ".. .. ## .. ..",
    ".": ". . . . #",
    "'": "# # . . .",
    "(": ".# #. #. #. .#",
    ")": "#. .# .# .# #.",
    "\N{CYRILLIC CAPITAL LETTER BE}": "### #.. ##. #.# ##.",
    "\N{CYRILLIC CAPITAL LETTER GHE}": "### #.. #.. #.. #..",
    "\N{CYRILLIC CAPITAL LETTER GHE WITH UPTURN}": "..# ### #.. #.. #..",
    "\N{CYRILLIC CAPITAL LETTER DE}": "..##. .#.#. .#.#. ##### #...#",
    "\N{CYRILLIC CAPITAL LETTER ZHE}": "#.#.# #.#.# .###. #.#.# #.#.#",
    "\N{CYRILLIC CAPITAL LETTER ZE}": "##. ..# .#. ..# ##.",
    "\N{CYRILLIC CAPITAL LETTER I}": "#..# #..# #.## ##.# #..#",
    "\N{CYRILLIC CAPITAL LETTER EL}": "..## .#.# .#.# .#.# #..#",
    "\N{CYRILLIC CAPITAL LETTER PE}": "### #.# #.# #.# #.#",
    "\N{CYRILLIC CAPITAL LETTER U}": "#.# #.# .## ..# ##.",
    "\N{CYRILLIC CAPITAL LETTER EF}": ".###. #.#.# #.#.# .###. ..#..",
    "\N{CYRILLIC CAPITAL LETTER TSE}": "#.#. #.#. #.#. #### ...#",
    "\N{CYRILLIC CAPITAL LETTER CHE}": "#.# #.# ### ..# ..#",
    "\N{CYRILLIC CAPITAL LETTER SHA}": "#.#.# #.#.# #.#.# #.#.# #####",
    "\N{CYRILLIC CAPITAL LETTER SHCHA}": "#.#.#. #.#.#. #.#.#. ###### .....#",
    "\N{CYRILLIC CAPITAL LETTER HARD SIGN}": "##.. .#.. .##. .#.# .##.",
    "\N{CYRILLIC CAPITAL LETTER YERU}": "#...# #...# ##..# #.#.# ##..#",
    "\N{CYRILLIC CAPITAL LETTER SOFT SIGN}": "#.. #.. ##. #.# ##.",
    "\N{CYRILLIC CAPITAL LETTER E}": "##. ..# .## ..# ##.",
    "\N{CYRILLIC CAPITAL LETTER YU}": "#..#. #.#.# ###.# #.#.# #..#.",
    "\N{CYRILLIC CAPITAL LETTER YA}": ".## #.# .## #.# #.#",
    "\N{CYRILLIC CAPITAL LETTER UKRAINIAN IE}": ".## #.. ##. #.. .##",
    "\N{GREEK CAPITAL LETTER DELTA}": "..#.. .#.#. .#.#. #...# #####",
    "\N{GREEK CAPITAL LETTER THETA}": ".##. #..# #### #..# .##.",
    "\N{GREEK CAPITAL LETTER LAMDA}": ".#. #.# #.# #.# #.#",
    "\N{GREEK CAPITAL LETTER XI}": "### ... .#. ... ###",
    "\N{GREEK CAPITAL LETTER SIGMA}": "#### .#.. ..#. .#.. ####",
    "\N{GREEK CAPITAL LETTER PSI}": "#.#.# #.#.# .###. ..#.. ..#..",
    "\N{GREEK CAPITAL LETTER OMEGA}": ".###. #...# #...# .#.#. ##.##",
}


def large(text: str, block: str, wide: int = 1, high: int = 1) -> list[str]:
    """Rows of one length, in which a dot is so many cells wide and high."""
    glyphs = [_GLYPHS[letter].split() for letter in text.upper()]
    cells = {ord("#"): block * wide, ord("."): " " * wide}
    rows = (".".join(glyph[row] for glyph in glyphs).translate(cells) for row in range(HEIGHT))
    return [row for row in rows for _ in range(high)]


def spelling(text: str) -> str:
    """Without its accents. It is empty for a script that has no large letters."""
    letters = folded(text).translate(_PLAIN).upper()
    return letters if all(letter in _GLYPHS for letter in letters) else ""


def sign_height(size: int) -> int:
    """The rows that a sign takes, with a gap beneath it."""
    return 3 * size


def sign(letters: str, size: int, block: str) -> list[str]:
    """Square dots. An odd size needs half blocks, which not every terminal has."""
    halves = large(letters, "#", size, size)
    halves += [" " * len(halves[0])] * size
    cells = _HALVES | {"##": block}
    return [
        "".join(cells[upper + lower] for upper, lower in zip(*halves[top : top + 2], strict=True))
        for top in range(0, len(halves), 2)
    ]


def sign_width(letters: str, size: int) -> int:
    return size * (sum(_GLYPHS[letter].index(" ") + 1 for letter in letters) - 1)


def banners(texts: list[str], block: str, width: int) -> list[list[str]]:
    """All of the texts in one size, or none if one is too long or has a letter that is missing."""
    if all(letter in _GLYPHS for text in texts for letter in text.upper()):
        for wide in (2, 1):
            found = [large(text, block, wide) for text in texts]
            if all(len(rows[0]) <= width for rows in found):
                return found
    return []


def numbers(texts: list[str], block: str, width: int, height: int) -> list[list[str]]:
    """All of the numbers in the largest size that fits each into that room."""
    for high in range(height // HEIGHT, 0, -1):
        # A cell is twice as high as it is wide, so the first of these has square dots.
        for wide in range(2 * high, high - 1 if high == 1 else high, -1):
            for small_print in (False, True) if high == 1 else (False,):
                found = [_number(text, block, wide, high, small_print) for text in texts]
                if all(len(rows[0]) <= width for rows in found):
                    return found
    return [[text] for text in texts]


def _number(text: str, block: str, wide: int, high: int, small_print: bool) -> list[str]:
    """A fraction is smaller than the whole number, and stands on the same line."""
    whole, point, fraction = text.partition(".")
    rows = large(whole, block, wide, high)
    if not point:
        return rows
    wide, high = max(1, wide // 2), max(1, high // 2)
    tail = [point + fraction] if small_print else large(point + fraction, block, wide, high)
    tail = [" " * len(tail[0])] * (len(rows) - len(tail)) + tail
    return [row + " " * wide + end for row, end in zip(rows, tail, strict=True)]
