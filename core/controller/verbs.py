"""The one table of verbs. The parser, the controller, the help and the key hints all read it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from core.controller import commands, lasting, revealing
from core.controller.actions import (
    activating,
    attacks,
    bombardment,
    cards,
    corrections,
    end_phase,
    morale,
    notes,
    orders,
    reinforcements,
    scatter,
    score,
    strikes,
    titans,
    transports,
    turn,
    volleys,
)
from core.controller.blasts import catching
from core.controller.combat import fights, melee
from core.controller.commands import Command
from core.controller.powers import casting, drawing
from core.controller.resolution import Resolution
from core.controller.revealing import OrdersNeeded
from core.controller.structures import aiming, building, entering, falling
from core.controller.titans import corrections as titan_corrections
from core.errors import Refused
from core.game import structures
from core.game.state import Game


class Verb(NamedTuple):
    usage: str
    meaning: str
    command: type[Command]
    run: Callable[[Resolution, Any], None] | None  # The controller itself does those with none.
    orders_needed: Callable[[Game, Any], OrdersNeeded] | None = None
    mends: bool = False  # It puts the books right, and so is still taken once the game has ended.
    asks_to: str = ""  # In a club it always waits for the other side, who are asked in these words.
    ends_secrets: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def check_not_over(self, game: Game) -> None:
        if game.ended and self.run and not self.mends:
            raise Refused("the game is over: 'undo' takes its ending back")


# fmt: off
_TABLE = (
    Verb("next [times N]", "Goes on to the next phase.",
         commands.Next, turn.next_phase, revealing.for_leaving_a_phase),
    Verb("goto PHASE", "Jumps to a later phase of this turn.", commands.Goto, turn.goto),
    Verb("wound MODEL [by FIRER] [at PLACE] [pen X] [slay] [ethereal] [dice D...]",
         "The model failed one save.",
         commands.Wound, attacks.wound),
    Verb("shoot MODEL shots N hit T [mod M] [tsm M] [pen X] [aim PLACE] [dice D...]",
         "One weapon's volley at the model.",
         commands.Shoot, attacks.shoot, revealing.for_a_volley),
    Verb("volley FIRER [weapon W] at TARGET [count N|killed N] [and TARGET...] [dice D...]",
         "A detachment's whole fire.",
         commands.OpenFire, volleys.volley, revealing.for_a_whole_volley),
    Verb("call UNIT [observer] [dice D...]", "The scatter of an indirect or off-board barrage.",
         commands.Call, scatter.call, revealing.for_activating),
    Verb("first a|b", "Who moves first.", commands.First, activating.first),
    Verb("activate UNIT", "It has moved, or has had its go in this segment.",
         commands.Activate, activating.activate, revealing.for_activating),
    Verb("hold UNIT", "It holds its fire until Advance Fire.",
         commands.Hold, activating.hold, revealing.for_activating),
    Verb("pass a|b", "That side is done with this segment.",
         commands.PassTheRest, activating.pass_the_rest),
    Verb("roll DICE|scatter [dice D...]", "Dice for the log, such as 2d6 or d3+3.",
         commands.RollDice, scatter.roll),
    Verb("fight MODEL MODEL [extra A B] [totals X Y] [dice D...]", "One close combat.",
         commands.Fight, fights.fight, revealing.for_a_fight),
    Verb("melee UNIT UNIT [engaged A B] [totals X...] [losers a,b,t] [dice D...]",
         "Two units pair off and fight.",
         commands.Melee, melee.melee, revealing.for_a_fight),
    Verb("lost MODEL by N", "It lost a close combat by N.",
         commands.Lost, fights.lost),
    Verb("strike MODEL MODEL [knights N] [cards N]", "A lance or the like, before a fight.",
         commands.Strike, strikes.strike, revealing.for_a_strike),
    Verb("face UNIT MODEL [charging] [passes|fails]", "Its Fear, Terror and Fall Back tests.",
         commands.Face, morale.face),
    Verb("repel TITAN UNIT [dice D...]", "A titan's anti-personnel roll.",
         commands.Repel, fights.repel, revealing.for_repelling),
    Verb("locate MODEL [at PLACE] [drop] [dice D...]", "Places or drops hits that lack a square.",
         commands.Locate, titans.locate),
    Verb("burn [MODEL] [result N] [dice D...]", "Rolls on the fire table.",
         commands.Burn, titans.burn),
    Verb("legs [MODEL] [held N] [dice D...]", "Rolls for weakened legs.",
         commands.Legs, titans.legs, revealing.for_weakened_legs),
    Verb("bleed [MODEL] [dice D...]", "A bleeding bio-titan's wounds.",
         commands.Bleed, titans.bleed),
    Verb("blast [MODEL] [at UNIT [count N] [and UNIT...]|nobody] [dice D...]",
         "Rolls a blast's reach, or says who is caught in it.",
         commands.SettleBlast, catching.blast, revealing.for_a_blast),
    Verb("mount MODEL WEAPON PART", "Says which part carries a weapon.",
         commands.Mount, titan_corrections.mount),
    Verb("regen [MODEL] [healed N] [dice D...]", "Regeneration rolls.",
         commands.Regen, end_phase.regen),
    Verb("shields [MODEL] [raised N] [dice D...]", "Void shield rolls.",
         commands.RaiseShields, end_phase.shields),
    Verb("repair [MODEL] [repaired N] [dice D...]", "Repair rolls.",
         commands.Repair, end_phase.repair),
    Verb("mend [MODEL] [mended N] [dice D...]", "A Mechanic works on a damaged Superheavy.",
         commands.Mend, end_phase.mend),
    Verb("morale [UNIT] [passes|fails] [need N]", "Morale or Hive Mind tests.",
         commands.Morale, morale.take_tests),
    Verb("rally [UNIT] [passes|fails] [need N]", "Tests to rally.",
         commands.Rally, morale.rally),
    Verb("rout UNIT [no]", "It routs, or does not.", commands.Rout, morale.rout),
    Verb("embark UNIT [UNIT]", "Stands board those transports, or their own.",
         commands.Embark, transports.embark),
    Verb("disembark UNIT", "Stands leave their transports.",
         commands.Disembark, transports.disembark),
    Verb("bail [MODEL] [saved N] [dice D...]", "A lost transport's passengers bail out.",
         commands.Bail, transports.bail),
    Verb("build KIND [count N] [integrity N] [for a|b] [vp N] [plasma] [named NAME]",
         "Add a building or a fortification.", commands.Build, building.build),
    Verb("enter UNIT STRUCTURE [count N]", "The unit goes inside.", commands.Enter, entering.enter),
    Verb("leave UNIT|STRUCTURE", "Those inside a structure come out.",
         commands.Leave, entering.leave),
    Verb("collapse [STRUCTURE] [stood N] [dice D...]", "Rolls for damaged structures.",
         commands.Collapse, falling.collapse),
    Verb("reserve UNIT", "The unit goes into reserve.", commands.Reserve, transports.reserve),
    Verb("arrive UNIT [launcher] [dice D...]", "The unit comes out of reserve.",
         commands.Arrive, transports.arrive),
    Verb("reinforce [CARD] [arrived N] [dice D...]", "A scenario's rolls for reserves.",
         commands.Reinforce, reinforcements.reinforce),
    Verb("join CARD CARD|none", "The first breaks and pays with the second.",
         commands.Join, cards.join),
    Verb("use CARD [no]", "Uses a card that pays when used.", commands.UseCard, cards.use),
    Verb("spend a|b re-roll|card|reward [CARD]", "Spends a re-roll, Hive card or Chaos Reward.",
         commands.Spend, drawing.spend),
    Verb("cast MODEL POWER [on UNIT [count N]] [and UNIT...] [dice D...]",
         "A psychic power or signature ability.", commands.Cast, casting.cast),
    Verb("draw a|b [CARD] [from DECK]", "Draws a card, or says which was drawn.",
         commands.Draw, drawing.draw),
    Verb("play a|b CARD [on UNIT] [dice D...]", "Plays a card from that side's hand.",
         commands.PlayCard, casting.play),
    Verb("discard a|b CARD", "Puts a card back in its deck.", commands.Discard, drawing.discard),
    Verb("lift UNIT [NAME]", "Ends what lasts on it.", commands.Lift, lasting.lift),
    Verb("escape [MODEL] [dice D...]", "Rolls against what lasts, such as a Psychic Lock.",
         commands.Escape, lasting.escape),
    Verb("order UNIT ORDER", "first-fire, advance, charge, fall-back, instinct or none.",
         commands.GiveOrder, orders.order),
    Verb("reveal UNIT|a|b", "Turns sealed orders over.",
         commands.Reveal, orders.reveal, mends=True),
    Verb("fired UNIT [no]", "It has fired this turn, or has not.", commands.Fired, orders.fired),
    Verb("initiative [a|b] [bonus a|b|both] [dice A B]", "Rolls for it, or says who has it.",
         commands.Initiative, turn.initiative),
    Verb("objectives A B", "How many each army holds now.",
         commands.Objectives, score.objectives, mends=True),
    Verb("vp a|b N REASON", "Add or take VP by hand.",
         commands.AwardVp, score.by_hand, mends=True),
    Verb("note MODEL TEXT [repair N]", "Note damage.", commands.AddNote, notes.note),
    Verb("unnote MODEL N", "Strike out its Nth note.",
         commands.StrikeNote, notes.unnote, mends=True),
    Verb("destroy MODEL", "Declare it destroyed.", commands.Destroy, notes.destroy),
    Verb("mode table|program", "Who rolls in the dashboard.", commands.Mode, turn.mode),
    Verb("set [UNIT] WHAT VALUE", "Correct a number.",
         commands.Set, corrections.set_value, mends=True),
    Verb("revive MODEL", "Bring back a destroyed model.",
         commands.Revive, corrections.revive, mends=True),
    Verb("add a|b NAME COUNT BREAK VP", "Add a card.", commands.AddCard, cards.add),
    Verb("remove CARD", "Take a card off the list.",
         commands.RemoveCard, cards.remove, mends=True),
    Verb("rename UNIT NAME", "Rename it.",
         commands.Rename, corrections.rename, mends=True),
    Verb("concede a|b", "That side gives up.", commands.Concede, turn.concede),
    Verb("finish [dice D...]", "Time is called: compulsory rolls are made, and the game ends.",
         commands.Finish, turn.finish, revealing.for_weakened_legs,
         asks_to="call time", ends_secrets=True),
    Verb("agree", "In a club: yes to what the other side has asked for.", commands.Agree, None),
    Verb("decline", "In a club: no to what the other side has asked for.", commands.Decline, None),
    Verb("retract N", "The game as it would have been without entry N.", commands.Retract, None),
    Verb("amend N COMMAND", "Replaces entry N with that command.", commands.Amend, None),
    Verb("undo", "Take back the last command.", commands.Undo, None),
    Verb("redo", "Put it back, with the same dice.", commands.Redo, None),
)
# fmt: on

VERBS = {verb.name: verb for verb in _TABLE}
_BY_COMMAND = {verb.command: verb for verb in _TABLE}


# These verbs take a structure in place of a unit, and then do this instead.
_AT_A_STRUCTURE: dict[type[Command], Callable[[Resolution, Any], None]] = {
    commands.Shoot: bombardment.shoot,
    commands.OpenFire: bombardment.shoot,
    commands.Wound: bombardment.wound,
    commands.Destroy: building.destroy,
    commands.Revive: building.revive,
    commands.RemoveCard: building.remove,
    commands.Rename: building.rename,
    commands.Set: building.set_value,
}


def _is_at_a_structure(game: Game, command: Command) -> bool:
    if isinstance(command, commands.OpenFire):
        return aiming.is_at_a_structure(game, command)
    if type(command) not in _AT_A_STRUCTURE:
        return False
    return bool(structures.named(game, getattr(command, command.__struct_fields__[0])))


def verb_in(game: Game, command: Command) -> Verb:
    """The verb as it works on what the command names."""
    verb = verb_of(command)
    if not _is_at_a_structure(game, command):
        return verb
    orders_needed = bombardment.orders_needed if verb.orders_needed else None
    return verb._replace(run=_AT_A_STRUCTURE[verb.command], orders_needed=orders_needed)


def verb_of(command: Command) -> Verb:
    return _BY_COMMAND[type(command)]
