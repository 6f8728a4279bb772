"""`frozen` beside the standard library's."""

import copy
import pickle
from dataclasses import FrozenInstanceError, dataclass, replace

import pytest

from uno_hal.actuators import ActuatorSettings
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


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Turn(), "missing 1 required positional argument: 'clicks'"),
        (lambda: Turn(1, 2), "Turn.__init__.. takes 2 positional"),
        (lambda: Turn(1, clicks=1), "multiple values"),
        (lambda: Pins(fan=4), "unexpected keyword argument 'fan'"),
        (lambda: ActuatorSettings(60), "takes 1 positional"),
    ],
)
def test_wrong_arguments_are_refused(make, why):
    with pytest.raises(TypeError, match=why):
        make()


def test_fields_keep_their_order_and_each_default_is_made_anew():
    assert list(vars(Pins(led=7, servo=18))) == list(vars(Pins()))
    assert Wiring().pins is not Wiring().pins
