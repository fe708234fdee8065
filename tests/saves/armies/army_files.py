"""Small armies as TOML and as sheets, and any army at all."""

import io

from hypothesis import strategies as st
from openpyxl import Workbook

from core.army.model import TYPES, Army, Card, Profile, Save
from core.text import clean
from saves.armies import load

MODEL = '[[card]]\nname = "Brood"\n[[card.model]]\nname = "Gaunt"\n'

SHEET = """\
card,points,vp,break point,detachment,model,count,type,save,caf,wounds,regeneration
Mère,500,5.25,,,Mère,1,superheavy,1+,10,4,4+
Company,1200,12,4,HQ,Captain,1,infantry,,4,,
,,,,Platoon,Guardsman,5,infantry,"4+, 6+ fixed",-1,,
"""


def read(data):
    return load.open_bytes(data if isinstance(data, bytes) else data.encode(), "Army")


def workbook(rows, merged=None):
    book = Workbook()
    book.active.append(["My notes"])
    page = book.create_sheet()
    for row in rows:
        page.append(row)
    if merged:
        page.merge_cells(merged)
    book.save(out := io.BytesIO())
    return out.getvalue()


NAMES = st.text(min_size=1, max_size=12).map(lambda text: clean(f"N {text}"))

PROFILES = st.builds(
    Profile,
    name=NAMES,
    count=st.integers(1, 30),
    type=st.sampled_from(TYPES),
    save=st.none() | st.builds(Save, st.integers(1, 6), st.none() | st.integers(2, 6)),
    caf=st.integers(-5, 22),
    wounds=st.integers(1, 8),
    regeneration=st.none() | st.integers(2, 6),
)

CARDS = st.builds(
    Card,
    name=NAMES,
    points=st.integers(0, 2500),
    vp=st.integers(0, 80).map(lambda quarters: quarters / 4),
    break_point=st.none() | st.integers(1, 9),
    models=st.lists(PROFILES, min_size=1, max_size=3).map(tuple),
)

ARMIES = st.lists(CARDS, min_size=1, max_size=4, unique_by=lambda card: card.name).map(
    lambda cards: Army("Army", cards=tuple(cards))
)
