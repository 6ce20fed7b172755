"""The import hook, on a small package of its own and on ur_pi's table of spellings."""

import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

import pytest

from ur_pi.compat import OldSpellings
from ur_pi.compat.spellings import MOVED_MODULES, RENAMED


@pytest.fixture
def shop(tmp_path, monkeypatch):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/__init__.py").write_text("class Till: ...\n__all__ = ['Till']\n")
    (tmp_path / "shop/shelves.py").write_text("class Shelf: ...\n")
    moved = {"shop.racks": "shop.shelves"}
    renamed = {
        "shop:Register": "shop:Till",
        "shop.racks:Rack": "shop.shelves:Shelf",
        "shop.cellar:Bin": "shop.shelves:Shelf",
    }
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [OldSpellings(moved, renamed), *sys.meta_path])
    yield import_module("shop")
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


def test_a_moved_module_is_the_same_module_and_is_loaded_only_when_asked_for(shop):
    assert "shop.shelves" not in sys.modules
    assert shop.racks is import_module("shop.racks") is import_module("shop.shelves")
    assert shop.shelves.__spec__.name == "shop.shelves"


def test_a_name_is_found_in_a_module_that_stayed_moved_or_is_gone(shop):
    assert shop.Register is shop.Till
    assert resolve_name("shop.racks:Rack") is resolve_name("shop.cellar:Bin") is resolve_name("shop.shelves:Shelf")


def test_a_star_import_gives_the_old_name_of_an_export(shop):
    names = {}
    exec("from shop import *", names)
    assert names.keys() - {"__builtins__"} == {"Till", "Register"}


def test_what_never_existed_fails_as_usual(shop):
    with pytest.raises(AttributeError, match="module 'shop' has no attribute 'Door'"):
        _ = shop.Door
    with pytest.raises(ModuleNotFoundError):
        import_module("shop.attic")


def test_every_old_spelling_is_the_very_same_object_as_the_new():
    for old, new in MOVED_MODULES.items():
        assert import_module(old) is import_module(new)
    for old, new in RENAMED.items():
        assert resolve_name(old) is resolve_name(new)


def test_all_of_ur_pi_can_be_imported_without_the_old_spellings():
    program = """
import importlib, pkgutil, sys, ur_pi
assert {name for name in sys.modules if "ur_pi" in name} == {"ur_pi", "ur_pi.compat", "ur_pi.compat.spellings"}
sys.meta_path[:] = [each for each in sys.meta_path if not isinstance(each, ur_pi.compat.OldSpellings)]
for module in pkgutil.walk_packages(ur_pi.__path__, "ur_pi."):
    if module.name != "ur_pi.__main__":
        importlib.import_module(module.name)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
