"""A frozen dataclass that is quicker to declare, for the modules that load before the chime."""

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from types import FunctionType
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[_T]) -> type[_T]:
    """`dataclass(frozen=True)` compiles six methods for each class. This compiles none."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or one is worked out from the signature.
    made: Any = dataclass(init=False, eq=False, repr=False)(cls)
    made.__init__, made.__eq__, made.__hash__, made.__repr__ = _init_of(made), _equals, _hash, _repr
    made.__setattr__ = made.__delattr__ = _refuse
    made.__dataclass_params__.frozen = True  # So that a frozen dataclass can inherit from it.
    return cls


def _init_of(cls: Any) -> FunctionType:
    """A copy of `_init` that has the fields for its parameters, so Python checks each call."""
    named = [each for each in fields(cls) if each.kw_only]
    placed = [each for each in fields(cls) if not each.kw_only]
    names = ("self", *(each.name for each in placed + named))
    code = _init.__code__.replace(
        co_name="__init__",
        co_qualname=f"{cls.__qualname__}.__init__",
        co_varnames=names,
        co_nlocals=len(names),
        co_argcount=1 + len(placed),
        co_kwonlyargcount=len(named),
    )
    init = FunctionType(code, globals(), argdefs=tuple(_defaults(placed).values()))
    init.__kwdefaults__ = _defaults(named)
    return init


def _defaults(declared: list[Field[object]]) -> dict[str, object]:
    """A field with a factory stands for its own default."""
    return {
        each.name: each if each.default is MISSING else each.default
        for each in declared
        if each.default is not MISSING or each.default_factory is not MISSING
    }


def _init(self: Any) -> None:
    _fill(self, dict(locals()))


def _fill(self: Any, given: dict[str, Any]) -> None:
    del given["self"]
    for name, value in given.items():
        self.__dict__[name] = value.default_factory() if isinstance(value, Field) else value  # type: ignore[operator]
    if hasattr(self, "__post_init__"):
        self.__post_init__()


def _refuse(_self: object, name: str, _value: object = None) -> None:
    raise FrozenInstanceError(f"cannot change field {name!r}")


def _equals(self: object, other: object) -> Any:
    return vars(self) == vars(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(tuple(getattr(self, each.name) for each in fields(self)))


def _repr(self: Any) -> str:
    values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
    return f"{type(self).__qualname__}({values})"
