"""Lists a release's Python names with their arguments, and finds those that today's code has lost.

A list has a line for each module and, indented below it, a line for each name: `roll(dice, seed=...)`.
The recorder runs this file inside a release, so it imports nothing from the project.
"""

import ast
import enum
import inspect
import sys
from importlib import import_module
from inspect import Parameter
from pathlib import Path

import django

PACKAGES = ("rpgsite", "characters", "inventory")
# Importing one of these starts the site. The tests of starting cover them.
ENTRY_POINTS = ("rpgsite.__main__", "rpgsite.wsgi")
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def list_names(modules):
    for module_name in modules:
        module = import_module(module_name)
        yield module_name
        for name in _public_names(module):
            value = getattr(module, name)
            yield f"  {name}{'' if name.isupper() and not inspect.isclass(value) else _arguments(value)}"
            if inspect.isclass(value):
                yield from (f"  {name}.{member}" for member in _members(value))


def _shipped_modules():
    for package in PACKAGES:
        folder = Path(import_module(package).__file__).parent
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            name = ".".join(parts).removesuffix(".__init__")
            if not {"tests", "migrations"} & set(parts) and name not in ENTRY_POINTS:
                yield name


def _public_names(module):
    """Read from the source, because at run time a module's own names look like those that it imports."""
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(Path(module.__file__).read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
            names += (n.id for n in stored if n.id.isupper())
    return sorted({name for name in names if not name.startswith("_")})


def _members(cls):
    for name, member in sorted(vars(cls).items()):
        # Django gives every form and admin class a `media` property.
        if name.startswith("_") or name == "media":
            continue
        if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield name + _arguments(getattr(cls, name))
        elif isinstance(member, property | enum.Enum) or type(member).__name__ == "cached_property":
            yield name


def _signature(value):
    try:
        return None if isinstance(value, enum.EnumType) else inspect.signature(value)
    except (TypeError, ValueError):
        # Constants have none, and neither has a class that keeps a built-in's constructor.
        return None


def _arguments(value):
    if (signature := _signature(value)) is None:
        return ""
    bare = (
        Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in signature.parameters.values()
    )
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def lost_names(lines):
    """A sentence for each listed name that is gone, or that an old call would no longer fit."""
    for line in lines:
        if not line.startswith(" "):
            module_name = line
            try:
                module = import_module(module_name)
            except ImportError as error:
                module = None
                yield f"{module_name} cannot be imported: {error}"
        elif module:
            name, bracket, rest = line.strip().partition("(")
            if fault := _fault(module, name, bracket + rest):
                yield f"{module_name}.{name} {fault}"


def _fault(module, name, arguments):
    value = module
    for part in name.split("."):
        # A property may become a dataclass's field, which only instances have.
        if not arguments and part in getattr(value, "__dataclass_fields__", ()):
            return None
        if not hasattr(value, part):
            return "is gone"
        value = getattr(value, part)
    if not arguments:
        return None
    signature = _signature(value)
    if signature is None or not _takes_old_calls(signature, _parameters(arguments)):
        return f"took {arguments}, but takes {_arguments(value) or 'no call'}"
    return None


def _parameters(arguments):
    return list(inspect.signature(eval(f"lambda {arguments[1:-1]}: None")).parameters.values())


def _takes_old_calls(signature, old):
    """Tries the calls that reach furthest: all by position, all by name, and only what was required."""
    if {p.kind for p in old if p.kind in VARIADIC} - {p.kind for p in signature.parameters.values()}:
        return False
    named = [p for p in old if p.kind not in VARIADIC]
    required = [p for p in named if p.default is p.empty]
    by_position = [p for p in named if p.kind in POSITIONAL]
    only_by_position = [p for p in named if p.kind is p.POSITIONAL_ONLY]
    for given, positional in ((named, by_position), (named, only_by_position), (required, by_position)):
        try:
            bound = signature.bind(
                *(p for p in given if p in positional), **{p.name: p for p in given if p not in positional}
            )
        except TypeError:
            return False
        landed = ((name, p) for name, p in bound.arguments.items() if isinstance(p, Parameter))
        if any(name != p.name and p.kind is not p.POSITIONAL_ONLY for name, p in landed):
            return False
    return True


if __name__ == "__main__":
    django.setup()
    print(*list_names(sys.argv[1:] or _shipped_modules()), sep="\n")
