"""Answers an import of a released path, by the tables in `compat.moved` and `compat.renamed`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

from compat.moved import EMPTIED_PACKAGES, MOVED_MODULES
from compat.renamed import RENAMED


class ReleasedNames(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED_MODULES:
            return ModuleSpec(name, _SameModule())
        if name in EMPTIED_PACKAGES:
            return ModuleSpec(name, None, is_package=True)
        if name in RENAMED and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


class _SameModule(Loader):
    """Both paths give one module object, so a class is the same class by either."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED_MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    """An old name is looked up only when a program asks for it, so it costs the site nothing."""

    def exec_module(self, module: ModuleType) -> None:
        successors = RENAMED[self.name]

        def old_name(name: str) -> object:
            if name not in successors:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(successors[name])

        super().exec_module(module)
        vars(module)["__getattr__"] = old_name
