"""Lines for a screen that is read from afar: centred, with a half for each side."""

from tui.kit.lines import Line, length, plain
from tui.kit.theme import side_tone


def centred(line: Line, width: int) -> Line:
    spare = max(0, width - length(line))
    return ((" " * (spare // 2), ""), *line, (" " * (spare - spare // 2), ""))


def side_by_side(columns: list[list[Line]], half: int) -> list[Line]:
    return [(*centred(a, half), *centred(b, half)) for a, b in zip(*columns, strict=True)]


def in_colours(columns: list[list[str]]) -> list[list[Line]]:
    return [
        [plain(row, side_tone(index, bold=True)) for row in rows]
        for index, rows in enumerate(columns)
    ]
