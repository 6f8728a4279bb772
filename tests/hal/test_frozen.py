"""`frozen` beside the standard library's."""

import copy
import pickle
from dataclasses import FrozenInstanceError, dataclass, replace

import pytest

from uno_hal.inputs import Board, RunSwitch, Turn
from uno_hal.wiring import Pins, Wiring


def test_it_compares_hashes_and_prints_by_its_fields():
    assert len({Turn(1), Turn(clicks=1), Turn(2), Board(True), RunSwitch(True)}) == 4
    assert Turn(1) != Turn(2)
    assert Board(True) != RunSwitch(True)
    assert repr(Board(True)) == "Board(down=True)"


def test_it_cannot_be_changed():
    pins = Pins()
    for name in ("led", "no_such_part"):
        with pytest.raises(FrozenInstanceError):
            setattr(pins, name, 4)
    with pytest.raises(FrozenInstanceError):
        del pins.led
    assert pins == Pins()


def test_it_can_be_copied_replaced_and_inherited_from():
    @dataclass(frozen=True)
    class MorePins(Pins):
        fan: int = 4

    wiring = Wiring(Pins(led=None))
    assert copy.deepcopy(wiring) == pickle.loads(pickle.dumps(wiring)) == wiring
    assert replace(wiring, pins=Pins()) == Wiring()
    assert MorePins(led=7).led == 7
