"""A league as one HTML page that needs no other file."""

from core.text import plural, tidy
from saves.exports.report.page import escaped, tag
from saves.league import outline
from saves.league.outline import Column, Grid
from saves.league.standings import League, Tally

_LARGEST_CROSSTABLE = 16  # More players than this are listed in pairs.
_LATEST = 10

_STYLE = """
:root { color-scheme: light dark; --ground: #f3f1ec; --card: #fff; --ink: #1c2230;
  --soft: #5d6575; --rule: #e2dfd7; --accent: #1f5fa8; --gold: #a87908;
  --won: #1d7a46; --drawn: #6b7280; --lost: #b3372f }
@media screen and (prefers-color-scheme: dark) { :root { --ground: #11151d; --card: #1b212d;
  --ink: #e8eaef; --soft: #9aa3b5; --rule: #2e3646; --accent: #7db4f5; --gold: #e5b94b;
  --won: #5cc98a; --drawn: #9aa3b5; --lost: #f08a82 } }
* { box-sizing: border-box }
body { margin: 0; background: var(--ground); color: var(--ink);
  font: 16px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums }
header { background: linear-gradient(120deg, #14233f, #1f4f8a); color: #fff; padding: 2rem 0 4rem }
header > *, main { max-width: 58rem; margin: 0 auto; padding: 0 .75rem }
header p { color: #cfdcf0 }
h1 { font-size: clamp(1.9rem, 6vw, 2.8rem); line-height: 1.15; letter-spacing: -.02em }
main { margin-top: -2.5rem; padding-bottom: 2rem }
section, .leader { background: var(--card); border: 1px solid var(--rule); border-radius: .7rem;
  padding: 1rem clamp(.6rem, 2.5vw, 1.25rem) }
section { margin-bottom: 1rem }
h2 { font-size: 1.15rem; margin: 0 0 .5rem }
section p, ul { color: var(--soft); font-size: .9rem; margin: .6rem 0 0; overflow-wrap: anywhere }
ul { padding-left: 1.1rem }
.warning { color: var(--lost) }
.leaders { display: flex; gap: clamp(.4rem, 2vw, 1rem); margin-bottom: 1rem }
.leader { flex: 1; min-width: 0; border-top: 4px solid var(--accent) }
.leader.first { border-top-color: var(--gold) } .first big { color: var(--gold) }
.leader > * { display: block }
.leader b { font-size: clamp(1rem, 3vw, 1.35rem); overflow: hidden; text-overflow: ellipsis;
  white-space: nowrap }
.leader big { font-size: clamp(1.8rem, 6vw, 2.6rem); font-weight: 800; line-height: 1.15 }
small { color: var(--soft); font-size: .8rem; font-weight: 400 }
.scrolls { overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { padding: .45rem clamp(.2rem, 1.1vw, .6rem); text-align: right; white-space: nowrap }
tbody tr { border-top: 1px solid var(--rule) }
thead th { color: var(--soft); font-size: .75rem; font-weight: 600 }
abbr { text-decoration: none }
.text, .name { text-align: left }
.name { white-space: normal; overflow-wrap: anywhere; min-width: 5.5rem; unicode-bidi: isolate }
td.name, tbody th { font-weight: 600 }
td.place { color: var(--soft); width: 1% }
td.points { font-weight: 800; color: var(--accent) }
.W { --tone: var(--won) } .D { --tone: var(--drawn) } .L { --tone: var(--lost) }
i { display: inline-block; width: 1.25rem; margin-right: 2px; border-radius: .25rem;
  background: var(--tone); color: var(--card); font: 700 .7rem/1.25rem system-ui, sans-serif;
  text-align: center }
.bar { display: inline-flex; width: 7rem; height: .6rem; margin-left: .6rem; border-radius: 1rem;
  overflow: hidden }
.bar span { background: var(--tone) }
.cross { font-size: .85rem }
.cross td, .cross thead th { text-align: center; padding: .45rem .3rem }
.cross td { color: var(--tone); border-left: 1px solid var(--rule); font-weight: 600;
  background: color-mix(in srgb, var(--tone) 12%, transparent) }
.cross td.self { background: var(--rule) }
.cross thead span { display: inline-block; max-width: 4.5rem; overflow: hidden;
  text-overflow: ellipsis }
.cross tr > :first-child { position: sticky; left: 0; background: var(--card) }
@media (max-width: 46rem) { .spare2, .bar { display: none } }
@media (max-width: 34rem) { .spare3 { display: none } table { font-size: .88rem } }
@media print { body, header { background: none; color: #000 } header p { color: inherit }
  header { padding-top: 0 } h2 { break-after: avoid } tr, .leaders { break-inside: avoid }
  i, .bar, td { print-color-adjust: exact } .cross { font-size: .65rem } }
"""


def _kind(column: Column) -> str:
    kinds = {outline.PLACE: "place", outline.POINTS: "points"}
    if column.spare:
        return f"spare{column.spare} text" if column.is_text else f"spare{column.spare}"
    return kinds.get(column, "name" if column.is_text else "count")


def _heading(column: Column) -> str:
    text = escaped(column.heading)
    text = tag("abbr", text, title=column.meaning) if column.meaning else text
    return tag("th", text, scope="col", class_=_kind(column))


def _cell(column: Column, text: str, tally: Tally | None) -> str:
    content = escaped(text)
    if column == outline.LATEST:
        content = "".join(tag("i", letter, class_=letter) for letter in text)
    elif column == outline.SHARE and tally:
        parts = zip("WDL", tally.record, strict=True)
        bar = (tag("span", class_=letter, style=f"flex: {count}") for letter, count in parts)
        content += tag("span", "".join(bar), class_="bar", aria_hidden="true")
    return tag("td", content, class_=_kind(column))


def _scrolling(head: str, rows: list[str], kind: str) -> str:
    body = "\n".join(tag("tr", row) for row in rows)
    table = tag("table", tag("thead", tag("tr", head)) + tag("tbody", body), class_=kind)
    return tag("div", table, class_="scrolls", tabindex=0)


def _table(grid: Grid, tallies: list[Tally] | None = None) -> str:
    if not grid.rows:
        return tag("p", grid.if_empty)
    rows = [
        "".join(
            _cell(column, text, tallies[place] if tallies else None)
            for column, text in zip(grid.columns, row, strict=True)
        )
        for place, row in enumerate(grid.rows)
    ]
    return _scrolling("".join(map(_heading, grid.columns)), rows, "plain")


def _meeting(league: League, player: str, opponent: str) -> str:
    tally = league.meetings.get((player, opponent))
    if tally is None:
        return tag("td", class_="self") if player == opponent else tag("td")
    won, drawn, lost = tally.record
    tone = "W" if won > lost else "L" if won < lost else "D"
    about = f"{player} against {opponent}: {tidy(tally.vp_for)} VP to {tidy(tally.vp_against)}"
    return tag("td", f"{won}-{drawn}-{lost}", class_=tone, title=about)


def _crosstable(league: League) -> str:
    names = [player.name for player in league.players]
    head = (tag("th", tag("span", escaped(name)), scope="col", title=name) for name in names)
    rows = [
        tag("th", escaped(name), scope="row", class_="name")
        + "".join(_meeting(league, name, opponent) for opponent in names)
        for name in names
    ]
    key = tag("p", "Games won, drawn and lost by the player on the left.")
    return _scrolling(tag("th") + "".join(head), rows, "cross") + key


def _leader(player: Tally) -> str:
    won, drawn, lost = player.record
    parts = (
        tag("small", outline.PLACES[player.place - 1]),
        tag("b", escaped(player.name)),
        tag("big", f"{tidy(player.points)} {tag('small', 'pts')}"),
        tag("small", f"{won}&nbsp;won, {drawn}&nbsp;drawn, {lost}&nbsp;lost"),
    )
    return tag("div", "".join(parts), class_="leader first" if player.place == 1 else "leader")


def _section(title: str, content: str) -> str:
    return tag("section", tag("h2", title) + "\n" + content)


def _notes(league: League) -> str:
    items = [tag("li", escaped(text), class_="warning") for text in outline.warnings(league)]
    items += [tag("li", escaped(text)) for text in outline.remarks(league)]
    return _section("Notes", tag("ul", "\n".join(items))) if items else ""


def page(league: League) -> str:
    standings, factions, pairs = outline.grids(league)
    latest = outline.latest(league, _LATEST)
    is_small = pairs.rows and len(league.players) <= _LARGEST_CROSSTABLE
    leaders = "".join(map(_leader, outline.leaders(league)))
    parts = (
        tag("div", leaders, class_="leaders") if leaders else "",
        _section(standings.title, _table(standings) + tag("p", outline.scoring(league))),
        _section(factions.title, _table(factions, league.factions)),
        _section(pairs.title, _crosstable(league) if is_small else _table(pairs)),
        _section(latest.title, _table(latest)) if latest.rows else "",
        _notes(league),
    )
    about = f"{outline.scope(league)}."
    if league.skipped:
        about += f" {plural(len(league.skipped), 'save')} could not be read: see the notes."
    body = "\n".join(filter(None, parts))
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>NetEpic league: {league.period.title}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n<header><h1>NetEpic league</h1>\n<p>{about}</p></header>\n"
        f"<main>\n{body}\n</main>\n</body>\n</html>\n"
    )
