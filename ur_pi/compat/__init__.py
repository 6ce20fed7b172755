"""Keeps programs working that were written for an earlier release.

An import hook serves the old spellings in spellings.py. An old spelling gives the very same object as the new one, and
nothing is imported for it until a program asks for it.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from ur_pi.compat.spellings import MOVED_MODULES, RENAMED


def serve_old_spellings() -> None:
    sys.meta_path.insert(0, OldSpellings(MOVED_MODULES, RENAMED))


class OldSpellings:
    """Finds and loads the modules that are gone, and adds their old names to those that are still there."""

    def __init__(self, moved_modules: dict[str, str], renamed: dict[str, str]) -> None:
        self._moved = moved_modules
        self._old_names: dict[str, dict[str, str]] = {}
        """For each module, where each of its old names leads."""
        for old, new in moved_modules.items():
            package, _, name = old.rpartition(".")
            self._old_names.setdefault(package, {})[name] = new
        for old, new in renamed.items():
            module, _, name = old.partition(":")
            self._old_names.setdefault(moved_modules.get(module, module), {})[name] = new

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self._moved and name not in self._old_names:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that is left with only its __pycache__ has no origin.
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin, self._old_names.get(name, {}))
            return spec
        return ModuleSpec(name, self)  # type: ignore[arg-type]  # importlib.abc.Loader is slow to import.

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's usual empty module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if new := self._moved.get(module.__name__):
            sys.modules[module.__name__] = import_module(new)
        else:
            _add_old_names(module, self._old_names[module.__name__])


class _WithOldNames(SourceFileLoader):
    def __init__(self, name: str, path: str, old_names: dict[str, str]) -> None:
        super().__init__(name, path)
        self._old_names = old_names

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module, self._old_names)


def _add_old_names(module: ModuleType, old_names: dict[str, str]) -> None:
    def look_up(name: str) -> object:
        if name not in old_names:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        home, _, new_name = old_names[name].partition(":")
        return getattr(import_module(home), new_name) if new_name else import_module(home)

    vars(module)["__getattr__"] = look_up
    # `from module import *` gave the old name of an export, and still must.
    exported = vars(module).get("__all__", [])
    exported += [old for old, new in old_names.items() if new.partition(":")[2] in exported and old not in exported]
