"""Describes what ur_pi offers to Python programs, and finds where a description no longer holds."""

import ast
import dataclasses
import enum
import inspect
import pkgutil
import sys
import typing
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

import msgspec

import ur_pi

POSITIONAL = ("positional-only", "positional or keyword")


@cache
def modules():
    names = [each.name for each in pkgutil.walk_packages(ur_pi.__path__, "ur_pi.")]
    return [import_module(name) for name in names if name != "ur_pi.__main__"]


def exports():
    return {f"{module.__name__}:{name}" for module in (ur_pi, *modules()) for name in getattr(module, "__all__", ())}


def describe_all():
    """Every export, and every type that can be reached from one through arguments, results and attributes.

    A program never makes a type that it is only given, so that type's constructor is not promised.
    """
    described = {}
    waiting = [(name, True) for name in sorted(exports())]
    seen = set(waiting)
    while waiting:
        name, made_by_programs = waiting.pop()
        thing = pkgutil.resolve_name(name)
        if is_ours(thing) and name != name_of(thing):
            found, reached = {name: {"is": name_of(thing)}}, [(name_of(thing), True)]
        else:
            found = dict(describe(name, thing))
            if not made_by_programs and is_ours(thing) and not is_plain_data(thing):
                found[name] = {key: found[name][key] for key in found[name].keys() & {"bases"}}
            reached = [(each, True) for facts in found.values() for each in facts.get("takes", ())]
            reached += [(each, False) for facts in found.values() for each in facts.get("gives", ())]
            reached += [(each, False) for facts in found.values() for each in facts.get("bases", ()) if "ur_pi" in each]
        for key, facts in found.items():
            described[key] = described.get(key, {}) | facts
        waiting += sorted(set(reached) - seen)
        seen.update(reached)
    return dict(sorted(described.items()))


def describe(name, thing):
    """Yields the facts about it, and about each of its public members."""
    if not inspect.isclass(thing):
        yield name, _facts(thing)
        return
    bases = [name_of(base) for base in thing.__mro__[1:] if is_ours(base) or base in (Exception, ValueError, tuple)]
    yield name, _without_empty({"bases": bases}) | _constructor(thing)
    for member, facts in sorted(_members(thing).items()):
        if not member.startswith("_") or member in ("__call__", "__contains__", "__enter__", "__iter__", "__len__"):
            yield f"{name}.{member}", facts


def breaks(promised):
    """A sentence for each thing in a release's description that a program could no longer rely on."""
    now, found = {}, []
    for name in promised:
        if "." not in name.partition(":")[2] and (thing := _find(name)) is not None:
            now.update(describe(name, thing))
    for name, before in promised.items():
        if name in now:
            found += [f"{name} {change}" for change in _changes(name, before, now[name])]
        elif (owner := name.rpartition(".")[0]) not in promised or owner in now:
            found.append(f"{name} is gone")
    return found


def is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("ur_pi") and not thing.__name__.startswith("_")


def is_plain_data(cls):
    return dataclasses.is_dataclass(cls) or issubclass(cls, tuple | msgspec.Struct)


def name_of(cls):
    return f"{cls.__module__}:{cls.__qualname__}"


@cache
def syntax(module):
    return ast.parse(Path(module.__file__).read_text(encoding="utf-8"))


def _find(name):
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return None


def _changes(name, before, now):
    if "is" in before and _find(before["is"]) not in (None, _find(name)):
        yield f"is no longer {before['is']}"
    if "parameters" in before:
        yield from _parameter_changes(before["parameters"], now.get("parameters"))
    elif before.get("attribute") and "parameters" in now:
        yield "has become a method"
    if "value" in before and before["value"] != now.get("value"):
        yield f"was {before['value']!r}"
    yield from (f"has lost {item!r}" for item in before.get("items", ()) if item not in now.get("items", ()))
    # The type of an attribute is only a guess unless it is declared.
    for kind in ("bases", "takes", "gives") if not before.get("guessed") and not now.get("guessed") else ():
        types = [_find(each) for each in now.get(kind, ())]
        for each in before.get(kind, ()):
            if inspect.isclass(old := _find(each)) and not any(_serves(kind, old, new) for new in types):
                yield f"no longer has {each} among what it {kind}" if kind != "bases" else f"is no {each}"


def _serves(kind, old, new):
    if not inspect.isclass(new):
        return False
    if kind != "takes":
        return old in new.__mro__
    wanted = {name for name in _members(new) if name[0] != "_"}
    return new in old.__mro__ or (getattr(new, "_is_protocol", False) and wanted <= _members(old).keys())


def _parameter_changes(before, now):
    if now is None:
        yield "cannot be called"
        return
    places = {name: place for place, (name, *_) in enumerate(now)}
    for place, (name, kind, *default) in enumerate(before):
        if name not in places:
            yield f"no longer takes {name}"
            continue
        _, new_kind, *new_default = now[places[name]]
        if kind in POSITIONAL and places[name] != place:
            yield f"takes {name} in another place"
        if new_kind not in (kind, "positional or keyword"):
            yield f"takes {name} as {new_kind}"
        if default and new_default != default:
            yield f"has another default for {name}"
    for name, kind, *default in now:
        if not default and not kind.startswith("variadic") and all(name != old for old, *_ in before):
            yield f"needs a new argument, {name}"


def _facts(thing):
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        return _call(thing, _hints(thing))
    if typing.get_origin(thing):
        items = [each for each in typing.get_args(thing) if isinstance(each, str)]
        return _without_empty({"takes": _types(thing), "items": items})
    values = thing.values() if isinstance(thing, dict) else thing if isinstance(thing, tuple) else [thing]
    items = [str(each) for each in thing if isinstance(each, str)] if isinstance(thing, dict | tuple) else []
    return _without_empty({"gives": _types(*map(type, values)), "items": items})


def _constructor(cls):
    if issubclass(cls, enum.Enum | BaseException) or getattr(cls, "_is_protocol", False):
        return {}
    facts = _call(cls, _hints(cls if is_plain_data(cls) else cls.__init__))
    if is_plain_data(cls):
        facts.pop("takes", None)
    return facts


def _call(function, hints):
    parameters = [
        [each.name, each.kind.description, *([] if each.default is each.empty else [_spelled(each.default)])]
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    gives = _types(hints.pop("return", None))
    return {"parameters": parameters, **_without_empty({"takes": _types(*hints.values()), "gives": gives})}


def _spelled(default):
    """The same on every run and system, and after a type has been renamed or has gained a field."""
    if isinstance(default, enum.Enum):
        return repr(default.value)
    if callable(default) or (is_plain_data(type(default)) and type(default) is not tuple):
        return "..."
    return repr(sorted(default)) if isinstance(default, frozenset) else repr(default)


def _members(cls):
    members = {}
    for base in reversed([base for base in cls.__mro__ if base.__module__.startswith("ur_pi")]):
        members |= {name: {"attribute": True} for name in vars(base)} | _instance_attributes(base)
    for name in members:
        member = inspect.getattr_static(cls, name, None)
        if isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            members[name] = _attribute(_hints(getter).get("return"))
        elif inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            members[name] = {} if name in vars(object) or name[0] == "_" else _facts(getattr(cls, name))
    for name, hint in _hints(cls).items():
        members[name] = _attribute(hint, taken=is_plain_data(cls))
    if issubclass(cls, enum.Enum):
        members |= {name: {"value": member.value} for name, member in cls.__members__.items()}
    return members


def _attribute(hint, taken=False):
    return {"attribute": True, **_without_empty({"takes" if taken else "gives": _types(hint)})}


def _instance_attributes(cls):
    """Those that its methods assign to, with the classes, or the constructor's arguments, that are assigned."""
    module, found = sys.modules[cls.__module__], {}
    bodies = [node for node in syntax(module).body if isinstance(node, ast.ClassDef) and node.name == cls.__name__]
    for node in (node for body in bodies for node in ast.walk(body)):
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
            for target in ast.walk(node):
                stored = isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store)
                if stored and ast.unparse(target.value) == "self":
                    found.setdefault(target.attr, []).extend(_outermost_names(node))
    known = vars(module) | (_hints(cls.__init__) if found else {})
    return {name: _attribute([known.get(each) for each in names]) | {"guessed": True} for name, names in found.items()}


def _outermost_names(assignment):
    """`Hand` in `self.hand = Hand(Pieces())`: the arguments of a call are not what it makes."""
    waiting = [getattr(assignment, "annotation", assignment.value)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name):
            yield node.id
        elif not isinstance(node, ast.Attribute):
            waiting += [node.func] if isinstance(node, ast.Call) else ast.iter_child_nodes(node)


def _hints(thing):
    try:
        return typing.get_type_hints(thing)
    except NameError:
        return typing.get_type_hints(thing, localns=_imported_for_the_type_checker())


@cache
def _imported_for_the_type_checker():
    names = {}
    for module in modules():
        for node in syntax(module).body:
            if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
                exec(ast.unparse(node.body), dict(vars(module)), names)
    return names


def _types(*hints):
    """The names of ur_pi's classes and unions in these annotations."""
    names = set()
    for hint in hints:
        if is_ours(origin := typing.get_origin(hint) or hint):
            names.add(name_of(origin))
        names.update(name for name, union in _unions().items() if union == hint)
        names.update(_types(*(hint if isinstance(hint, list) else typing.get_args(hint))))
    return sorted(names)


@cache
def _unions():
    return {
        f"{module.__name__}:{name}": vars(module)[name]
        for module in modules()
        for node in syntax(module).body
        if isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0])).isidentifier() and name[0] != "_"
        if any(map(is_ours, typing.get_args(vars(module)[name]))) and isinstance(node.value, ast.BinOp)
    }


def _without_empty(facts):
    return {key: value for key, value in facts.items() if value}
