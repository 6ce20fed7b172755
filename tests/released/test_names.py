"""Programs that were written for a release keep working, and nothing is promised by accident."""

import doctest
import json
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from tests.released import python_names

NEW_EXPORTS = {
    "ur_pi.archive.traces.reader:TimedEvent",
    "ur_pi.diagnose.selftest:Defect",
    "ur_pi.diagnose.selftest:SelftestResult",
    "ur_pi.opponent:Evaluation",
    "ur_pi.opponent:evaluate",
}
"""What the next release will promise for ever, as "ur_pi.package:Name"."""


def promised(release):
    names = json.loads((release / "python.json").read_text())
    return set(names.pop("exports")), names


def test_every_export_is_still_exported(release):
    exports, _ = promised(release)
    for name in sorted(exports):
        module, _, export = name.partition(":")
        assert export in import_module(module).__all__, name


def test_every_name_keeps_its_arguments_members_and_types(release):
    _, names = promised(release)
    assert python_names.breaks(names) == [], "Restore it, or add its old spelling to ur_pi/compat/spellings.py."


def test_the_manuals_python_examples_still_run(release):
    failed, tried = doctest.testfile(str(release / "manual.txt"), module_relative=False)
    assert tried > 0 == failed


def test_nothing_is_exported_by_accident():
    released = set()
    for release in Path(__file__).parent.glob("*.*.*/"):
        for name in promised(release)[0]:
            module, _, export = name.partition(":")
            released.add(f"{import_module(module).__name__}:{export}")
    assert python_names.exports() - released == NEW_EXPORTS, "An export is supported for ever. If you mean it, list it."


LAMP = """
class Bulb: ...
class Lamp:
    def __init__(self, watts, colour="white", *, dimmer=False):
        self.lit = False
    def change(self, bulb: Bulb) -> Bulb: ...
    @property
    def warm(self): ...
"""


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("dimmer=False", "dimmer=False, timer=0", None),
        ("self.lit = False", "self.lit = self.hot = False", None),
        ("bulb: Bulb", "bulb: Bulb | None = None", None),
        ("dimmer=False", "dimmer=False, timer", "needs a new argument, timer"),
        ("watts, colour", "watts, shade=None, colour", "takes colour in another place"),
        ("watts", "power", "no longer takes watts"),
        ('colour="white", *', '*, colour="white"', "takes colour as keyword-only"),
        ('"white"', '"red"', "has another default for colour"),
        ("self.lit", "self._lit", "Lamp.lit is gone"),
        ("def change", "def swap", "Lamp.change is gone"),
        ("-> Bulb", "-> str", "no longer has ur_pi.lamp:Bulb among what it gives"),
        ("    @property\n", "", "Lamp.warm has become a method"),
        ("class Lamp", "class Light", "Lamp is gone"),
    ],
)
def test_an_addition_passes_and_a_break_is_named(tmp_path, monkeypatch, old, new, complaint):
    def install(source, file):
        file.write_text(source)
        module = ModuleType("ur_pi.lamp")
        module.__file__ = str(file)
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(source, vars(module))
        return module

    before = dict(python_names.describe("ur_pi.lamp:Lamp", install(LAMP, tmp_path / "before.py").Lamp))
    install(LAMP.replace(old, new), tmp_path / "after.py")
    found = python_names.breaks(before)
    assert complaint in "\n".join(found) if complaint else found == []
