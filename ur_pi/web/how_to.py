"""A rule set in words, made from its data, so that house rules explain themselves."""

from functools import lru_cache

from ur_pi.game import Rules, Side


def summary(rules: Rules) -> str:
    """One line, to choose by."""
    facts = [
        _count(rules.pieces, "piece", "pieces"),
        _count(rules.dice, "die", "dice"),
        f"a route of {len(rules.route.light)} squares",
        "safe rosettes" if rules.safe_rosettes else "no safe squares",
        *(["captures throw again"] if rules.again_on_capture else []),
        *(["a roll-off to start"] if rules.opening == "roll-off" else []),
    ]
    return ", ".join(facts)


@lru_cache(maxsize=8)
def how_to_play(rules: Rules) -> tuple[str, ...]:
    light, dark = (rules.route.squares(side) for side in Side)
    pieces = "your piece" if rules.pieces == 1 else f"all {rules.pieces} of your pieces"
    opening = (
        "Each side throws four dice to begin. The higher starts, with only two dice on that first turn."
        if rules.opening == "roll-off"
        else "Light throws first."
    )
    nothing = f"No mark at all counts {rules.none_marked}." if rules.none_marked else "A 0 passes the turn."
    entry = "on the first square, whatever the throw" if rules.entry == "first" else "by counting from the first square"
    rosette = [
        *(["Landing on a rosette earns another throw."] if rules.again_on_rosette else []),
        f"A piece on a rosette {'is safe' if rules.safe_rosettes else 'can be captured like any other'}.",
    ]
    return (
        f"It is a race: be the first to bring {pieces} along your route and home. Light's route runs from "
        f"{light[0]} to {light[-1]}, and Dark's from {dark[0]} to {dark[-1]}.",
        f"{opening} On your turn, throw {_count(rules.dice, 'die', 'dice')} and count the marks. {nothing}",
        f"Move one piece by the whole throw, passing over any others. A new piece enters {entry}. "
        "You must move if you can, and never onto your own piece.",
        f"The routes share {len(set(light) & set(dark))} squares. Land on an opponent there to send it back to its "
        f"start{', and throw again' if rules.again_on_capture else ''}.",
        " ".join(rosette),
        "Going home takes the exact throw: one more than the squares that are left.",
        "The lights show where you can go. You may change your mind until the next throw, which seals the move.",
    )


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
