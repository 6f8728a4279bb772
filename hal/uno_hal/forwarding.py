"""Keeps released modules and classes importable after they move. Each package has one table.

A row is `"old.module": "new.module"`, or `"old.module:Name": "new.module:Name"` for one name, with
paths from the package down. A row for a subpackage covers the modules in it. Nothing is imported
until someone asks for an old name.
"""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any


def forward(package: str, table: Mapping[str, str]) -> None:
    sys.meta_path.insert(0, _Forwarder(package, table))


class _Forwarder:
    """Finds old modules, and is the loader of their stand-ins."""

    def __init__(self, package: str, table: Mapping[str, str]) -> None:
        self._prefix = f"{package}."
        rows = {f"{package}.{old}": _absolute(package, new) for old, new in table.items()}
        self._names = {old: new for old, new in rows.items() if ":" in old}
        self._modules = {old: new for old, new in rows.items() if ":" not in old}
        self._lost_names = {old.partition(":")[0] for old in self._names}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(self._prefix):
            return None
        if new_home := self._new_home(name):
            is_package = hasattr(import_module(new_home), "__path__")
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path) if name in self._lost_names else None
        if spec and spec.origin:
            spec.loader = _ForwardingLoader(name, spec.origin, self)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(self._look_up, module.__name__)

    def _new_home(self, module: str) -> str | None:
        if module in self._modules:
            return self._modules[module]
        parent, _, child = module.rpartition(".")
        home = self._new_home(parent) if parent else None
        return home and f"{home}.{child}"

    def _look_up(self, module: str, name: str) -> Any:
        if row := self._names.get(f"{module}:{name}"):
            new_module, _, new_name = row.partition(":")
            return getattr(import_module(new_module), new_name)
        new_home = self._new_home(module)
        if new_home is None or (name.startswith("__") and name != "__all__"):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        moved = import_module(new_home)
        if name == "__all__" and not hasattr(moved, name):
            return [public for public in vars(moved) if not public.startswith("_")]
        return getattr(moved, name)


class _ForwardingLoader(SourceFileLoader):
    """For a module that is still there, but that some of its names have left."""

    def __init__(self, name: str, path: str, forwarder: _Forwarder) -> None:
        super().__init__(name, path)
        self._forwarder = forwarder

    def exec_module(self, module: ModuleType) -> None:
        self._forwarder.exec_module(module)
        super().exec_module(module)


def _absolute(package: str, target: str) -> str:
    """A target in another of our packages is written in full."""
    return target if target.startswith("uno_") else f"{package}.{target}"
