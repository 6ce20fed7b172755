import re

import pytest

from hardware.kit import circuit, parts
from hardware.kit.body import CUTS, PRINTS, TEST_CUTS
from hardware.kit.design import HARDWARE, config
from hardware.kit.tables import BLOCK

_SECTIONS = (HARDWARE / "guide.md").read_text(encoding="utf-8").split("\n## ")[1:]
STEPS = {
    re.search(r"<!-- needs (\w+) -->", section)[1]: " ".join(BLOCK.sub("", section).split()) for section in _SECTIONS
}
BOUGHT = parts.ELECTRONICS + parts.FIXINGS


def test_the_stages_are_in_the_parts_lists_order():
    assert tuple(STEPS) == parts.STAGES
    assert all(part.uses and set(part.uses) <= set(STEPS) for part in BOUGHT)


@pytest.mark.parametrize("stage", STEPS)
def test_a_stage_uses_exactly_the_parts_listed_for_it(stage):
    named = {name.lower().removesuffix("s") for name in re.findall(r"\*\*(.+?)\*\*", STEPS[stage])}
    assert named == {part.name.lower() for part in BOUGHT if stage in part.uses}


def test_every_cut_and_printed_part_is_used_in_its_stage():
    made = [(part.name, part.stage) for part in CUTS + TEST_CUTS] + [(part.file[:-4], part.stage) for part in PRINTS]
    assert [name for name, stage in made if f"`{name}`" not in STEPS[stage]] == []


@pytest.mark.parametrize("stage", STEPS)
def test_a_stage_ends_with_a_check(stage):
    assert re.search(r"Check: .*`ur-pi (selftest|doctor)", STEPS[stage])


def test_the_harness_takes_every_pin_that_the_daemon_uses_and_no_other():
    wired = {lead.start[1] for lead in circuit.leads() if lead.start[0] == circuit.PI}
    assert {pin for pin in wired if "GPIO" in pin} == {circuit.header(use)[1] for use in circuit.pins("")}
    assert set(circuit.GROUNDS.values()) <= {6, 9, 14, 20, 25, 30, 34, 39}
    assert circuit.THREE_VOLTS in (1, 17)


def test_the_defaults_are_wired_as_the_guide_says():
    assert (config.switches.wiring, config.matrix.active, config.coins.marked) == ("matrix", "high", "low")
    assert {name: (lane.signal, position.signal) for name, (lane, position) in circuit.crossings().items()} == {
        **{name: (f"Lane {name[0]}", f"Position {name[1]}") for name in config.rules.build().board.squares},
        **{f"key-{n}": (f"Lane {at[0]}", f"Position {at[1]}") for n, at in enumerate(("A5", "A6", "C5", "C6"), 1)},
    }


def test_the_fuse_and_the_supply_carry_the_load():
    assert config.leds.supply_ma < circuit.FUSE_HOLD_MA
    assert config.leds.supply_ma + sum(circuit.LOADS_MA.values()) <= 0.8 * circuit.SUPPLY_MA
