"""Games and armies as the JSON of `show` and `army`. Fields may be added, never changed."""

from typing import Any

from msgspec.structs import asdict

from core.army.model import Army, Unread, Weapon
from core.controller.machine import checklist
from core.game import activations, counters, firing, hands, kills, lasting, lookup, reminders
from core.game.apply import new_game
from core.game.due import morale_tests
from core.game.events import Setup
from core.game.scoring import to_break
from core.game.state import CardInPlay, Game, Model, Side
from core.notation import clock
from core.notation.fields import save_text
from core.rules.shooting import shields_up
from core.rules.special import rows
from core.rules.special.standing import Standing
from core.rules.titans import parts
from core.rules.wounds import Condition
from core.text import tidy
from core.views import corrections, result, structures

Json = dict[str, Any]


def game_json(game: Game) -> Json:
    def letter(index: int | None) -> str | None:
        return None if index is None else game.sides[index].letter

    winner = won.letter if (won := result.winner(game)) else None
    return {
        "turn": game.turn,
        "phase": game.phase,
        "options": list(game.options),
        "dice": game.settings.dice,
        "target": tidy(game.target),
        "initiative": letter(game.initiative),
        "to_act": side.letter if (side := activations.to_act(game)) else None,
        "winner": winner,
        "result": "draw" if result.is_drawn(game) else winner,
        "objectives": game.settings.objectives,
        "turns": game.settings.turns,
        "scenario": game.scenario.name or None,
        "won_by": game.scenario.won_by,
        "ended": game.ended,
        "closing": None if game.settings.closing is None else clock.text(game.settings.closing),
        "due": [{"step": step.verb, "id": step.subject or None} for step in checklist(game)],
        "lasting": [
            {
                "name": began.name,
                "on": lookup.name_for(models),
                "until": lasting.until_text(began),
                "models": [model.id for model in models],
                "by": began.by or None,
            }
            for began, all_models in lasting.everything(game).items()
            for models in lookup.by_card(all_models)
        ],
        "structures": structures.as_json(game),
        "armies": [_side(side, game) for side in game.sides],
    }


def army_json(army: Army) -> Json:
    side = new_game(Setup((army, Army("")))).sides[0]
    return _side(side, None) | {
        "unread": _unread(army.unread),
        "figures": army.figures or None,
        "corrections": corrections.as_json(army),
    }


def _unread(items: tuple[Unread, ...]) -> list[Json]:
    return [asdict(item) for item in items]


def _rules(standings: list[Standing]) -> list[Json]:
    return [{"name": each.name, "text": each.text, "applied": each.applied} for each in standings]


def _weapon(weapon: Weapon) -> Json:
    return asdict(weapon) | {"rules": _rules(reminders.rules_of(weapon))}


def _side(side: Side, game: Game | None) -> Json:
    data: Json = {"name": side.name, "faction": side.faction_name, "points": tidy(side.points)}
    data["rules"] = _rules(reminders.rules_of_army(side))
    if game:
        data |= {
            "players": game.players_today(side),
            "score": tidy(side.score),
            "objectives": side.objectives,
            "rerolls": counters.rerolls_left(game, side),
            "hive_mind_cards": counters.hive_mind_cards(game, side),
            "chaos_rewards": counters.rewards_left(game, side),
            "hand": hands.names(game, side),
            "cards_in_hand": len(hands.held(game, side)),
            "legion_rewards": [power.name for _, power in hands.legion_rewards(game, side)],
            "medic_attempts": counters.attempts_left(game, side, "medic"),
            "mechanic_attempts": counters.attempts_left(game, side, "mechanic"),
        }
    due = {each.id for each in morale_tests(game)} if game else set()
    cards = [_card(card, game, due) for card in side.cards]
    if game:
        tally = kills.Tally(game)
        data["uncredited"] = _record(tally.uncredited(side))
        for card, its_data in zip(side.cards, cards, strict=True):
            its_data |= _record(tally.of(card))
    return data | {"cards": cards}


def _record(record: kills.Record) -> Json:
    return {
        "kills": tidy(record.kills),
        "points_killed": tidy(record.points),
        "markers_dealt": tidy(record.markers),
        "hits_dealt": tidy(record.hits),
    }


def _card(card: CardInPlay, game: Game | None, morale_due: set[str]) -> Json:
    details = card.details
    data: Json = {
        "id": card.id,
        "name": details.name,
        "points": tidy(details.points),
        "vp": tidy(details.vp),
        "break_point": details.break_point,
        "unread": _unread(details.unread),
        "kind": details.kind or None,
        "pays": details.pays,
        "joins": card.company.number if card.company else None,
        "ally": details.ally or None,
        "army": card.army,
        "rules": _rules(reminders.rules_of_card(card)),
    }
    if game:
        data |= {
            "broken": card.broken,
            "wiped_out": card.wiped_out,
            "to_break": to_break(card),
            "used": card.used,
        }
        data["detachments"] = [
            {
                "id": each.id,
                "name": each.name,
                "order": None if game.order(each) == "none" else game.counter(each),
                "transports_order": game.transports_order(each),
                "activated": activations.is_activated(game, each),
                "sealed": game.is_sealed(each),
                "fired": game.ticked("fired", each.id),
                "may_fire": firing.mark_of_any(game, each.models) == "may fire",
                "morale_due": each.id in morale_due,
            }
            for each in card.detachments
        ]
    return data | {"models": [_model(model, game) for model in card.models]}


def _part(condition: Condition, name: str, hits: int) -> Json:
    return {"name": name, "hits": hits, "state": parts.state_of(condition, name)}


def _model(model: Model, game: Game | None) -> Json:
    profile, condition = model.profile, model.condition
    data: Json = {
        "id": model.id,
        "name": profile.name,
        "detachment": model.detachment.name,
        "type": profile.type,
        "save": save_text(profile.save) if profile.save else None,
        "wounds": profile.wounds,
        "regeneration": profile.regeneration,
        "caf": profile.caf,
        "morale": profile.morale,
        "psychic_save": profile.psychic_save,
        "void_shields": profile.void_shields,
        "power_fields": profile.power_fields,
        "abilities": list(profile.abilities),
        "weapons": list(map(_weapon, profile.weapons)),
        "notes": profile.notes,
        "unread": _unread(profile.unread),
        "move": profile.move,
        "powers": [power.name for power in rows.powers(profile)],
        "own_vp": None if profile.own_vp is None else tidy(profile.own_vp),
        "leader": profile.leader,
        "template": model.template.name if model.template else None,
        "power_field_die": profile.power_field_die,
        "rules": _rules(reminders.rules_of(profile)),
    }
    if game:
        data |= {
            "markers": condition.markers,
            "permanent": condition.permanent,
            "status": condition.status,
            "shields_up": shields_up(profile, condition),
            "damage": [{"text": note.text, "repair": note.repair} for note in model.notes],
            "fires": condition.fires,
            "parts": [_part(condition, each.part, each.hits) for each in condition.hits],
            "effects": sorted({each.kind for one in condition.results for each in one.effects}),
            "counters": counters.of_template(game, model),
            "powers_cast": game.counted("powers", model.id),
            "power_points": game.counted("power points", model.id),
            "fought": list(game.opponents.get(model.id, ())),
            "may_fire": firing.mark(game, model) == "may fire",
            "aboard": model.aboard.id if model.aboard else None,
            "in_reserve": model.in_reserve,
            "inside": model.inside or None,
        }
    return data
