"""Every rule set, and the house rules that change what a board can look like."""

from contextlib import suppress
from dataclasses import fields, replace
from typing import get_args

from ur_pi.game import ROUTES, RULE_SETS, Rules, RulesError, rule_set

VARIANTS = {
    **RULE_SETS,
    "skiriuk": rule_set("finkel", route="skiriuk", pieces=5),
    "murray": rule_set("finkel", route="murray", pieces=5),
    "murray-blitz-first": rule_set("blitz", route="murray", pieces=3, entry="first", opening="roll-off"),
    "aseb-dark-skip": rule_set("aseb", pieces=3, opening="dark", blocked="skip"),
    "higher-skip-any": rule_set("finkel", pieces=4, opening="higher", blocked="skip", going_home="any"),
}


def each_house_rule(usual):
    """`usual` with one field changed, for every field of Rules and every value. It does not ask the codec."""
    found = {}
    for field in fields(Rules):
        kinds = {"name": (), "route": ROUTES.values(), bool: (True, False), int: range(11)}
        values = get_args(field.type) or kinds.get(field.name, kinds.get(field.type))
        assert values is not None, f"A house rule is a bool, an int or a Literal, and {field.name} is not."
        for value in values:
            with suppress(RulesError):
                if value != getattr(usual, field.name):
                    found[field.name, getattr(value, "name", value)] = replace(usual, **{field.name: value})
    assert {key for key, _ in found} == {field.name for field in fields(Rules)} - {"name"}
    return found
