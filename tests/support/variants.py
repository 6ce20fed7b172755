"""Every rule set, and the house rules that change what a board can look like."""

from ur_pi.game import RULE_SETS, rule_set

VARIANTS = {
    **RULE_SETS,
    "skiriuk": rule_set("finkel", route="skiriuk", pieces=5),
    "murray": rule_set("finkel", route="murray", pieces=5),
    "murray-blitz-first": rule_set("blitz", route="murray", pieces=3, entry="first", opening="roll-off"),
}
