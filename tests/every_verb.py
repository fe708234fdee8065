"""A club's game with sealed orders, in which every verb is given. North plays side A."""

from msgspec.structs import replace

from core.army.model import Army, Save, Weapon
from core.controller import machine
from core.controller.grammar import parse
from core.controller.verbs import verb_of
from core.game.events import Settings, Setup
from core.rules.scenario import Reserves, Scenario
from saves.armies.fitting import fitted
from saves.journal.file import Journal
from saves.journal.seat import Seat
from tests.support import card, model
from tests.titans import gargant, hierophant, warlord

PLAYERS = ("north", "south")
GUN = (Weapon("Gun", hit=4),)
_GIFTS = ("psychic power : psychic lock", "hive mind points 10")
_NORTH = (
    card(model("Beast", 1, *_GIFTS, type="superheavy", save=Save(2), wounds=4, regeneration=4)),
    card(model("Stand", 8, weapons=GUN, morale=4), break_point=4),
    card(model("Lancer", 2, "power lance", "elite", caf=3)),
    card(replace(hierophant(), abilities=("terror",))),
    card(model("Barrage"), pays="used"),
    card(model("Latecomer"), kind="special"),
)
_SOUTH = (
    card(model("Trooper", 8, weapons=GUN, morale=4), break_point=4),
    card(model("Rider", 2), model("Truck", 1, "transport 2", "open-top", type="vehicle")),
    card(
        model("Tank", type="superheavy", save=Save(1), weapons=GUN), model("Adept", 1, "mechanic")
    ),
    card(warlord(void_shields=2)),
    card(gargant()),
    card(model("Dancer", 3, "holofields", morale=4)),
)

GAME = [
    tuple(line.split(": ", 1))
    for line in """\
north: mode program
north: order a charge
south: order b first-fire
south: order b6 advance
north: initiative
north: first b
north: roll 2d6
north: reserve a3
north: arrive a3
south: embark b2
south: join b6 b1
north: add a Rippers 3 2 1
north: rename a7 Squad b1
north: melee a2 b1
north: undo
north: reveal a1
south: shoot a2 by b1
south: hold b6
north: activate a2
north: volley a2 at b1 killed 1 and b3.2 killed 1
north: pass a
north: call a5
north: undo
south: fired b3
south: build building integrity 3
south: enter b6 s1
north: shoot s1 hits 1 tsm -9
south: leave b6.1
north: shoot b4 hits 1 tsm -1
south: disembark b2
south: embark b2
north: wound b2.3 tsm 0
south: bail
north: shoot b5 failed 1
north: locate b5 drop
south: mount b4 1 right arm
south: reveal b
north: wound b4 at right leg dice 4
south: wound a4 at thorax side dice 4 6 1
north: wound b4 at left arm result 5
south: blast
south: blast at a2 count 1
north: set b5 fires 1
north: lost a2 by 2
north: strike a3 b6
north: fight a1 b6
south: face b1 a4 passes
south: repel b4 a7
north: note b3.1 tracks
north: unnote b3.1 1
north: destroy a3
north: revive a3
north: use a5
north: spend a re-roll
north: draw a biotoxins
north: draw a overdrive
north: discard a overdrive
north: draw a
north: play a biotoxins on a2
north: lift a2
north: cast a1 psychic lock on b6 dice 4 1
north: wound a1 times 2
north: order a2 fall-back
north: goto end
south: burn dice 3
south: shields
south: repair dice 1 1
north: revive b3.2
north: set b3.1 status damaged
south: mend
south: order b4 advance
south: legs dice 6
south: collapse stood 1
north: regen
south: escape
south: morale b6 fails
south: rout b6 no
north: rally a2 passes
north: objectives 1 2
north: retract 7 8
south: agree
south: amend 2 mode table
north: agree
north: vp a 2 the bridge
north: remove a7
north: undo
north: redo
north: next
north: reinforce
north: bleed
north: order a2 advance
north: finish
south: decline
north: finish
south: agree
south: undo
north: agree
south: concede b""".splitlines()
]


def set_up(seed=1):
    armies = (fitted(Army("Swarm", cards=_NORTH)), fitted(Army("Guard", cards=_SOUTH)))
    scenario = Scenario("Late", reserves=Reserves(2, (4,)))
    settings = Settings(("sealed-orders",), scenario=scenario)
    return Setup(armies, settings, seed, players=(("north",), ()), host="north")


def seats_at(save):
    seats = {name: Seat(Journal.open(save), name, table=lambda: PLAYERS) for name in PLAYERS}
    seats["south"].join(1)
    return seats


def give(seat, text):
    """As on the dashboard, a verb of a later phase jumps there."""
    seat.journal.refresh()
    command, phase = parse(text), seat.journal.history.game.phase
    verb = verb_of(command).name
    jump = None if machine.allows(phase, verb) else machine.home_ahead(phase, verb)
    return seat.run(command, jump=jump)
