"""A frozen dataclass that is quicker to declare, for the modules that load before the chime."""

from dataclasses import FrozenInstanceError, dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[_T]) -> type[_T]:
    """`dataclass(frozen=True)` compiles six methods for each class. This shares five of them."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or one is worked out from the signature.
    made: Any = dataclass(eq=False, repr=False)(cls)
    made.__eq__, made.__hash__, made.__repr__ = _equals, _hash, _repr
    made.__setattr__, made.__delattr__ = _set_once, _refuse
    made.__dataclass_params__.frozen = True  # So that a frozen dataclass can inherit from it.
    return cls


def _set_once(self: Any, name: str, value: object) -> None:
    if name in self.__dict__ or name not in self.__dataclass_fields__:
        _refuse(self, name)
    self.__dict__[name] = value


def _refuse(_self: object, name: str) -> None:
    raise FrozenInstanceError(f"cannot change field {name!r}")


def _equals(self: object, other: object) -> Any:
    return vars(self) == vars(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(tuple(getattr(self, each.name) for each in fields(self)))


def _repr(self: Any) -> str:
    values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
    return f"{type(self).__qualname__}({values})"
