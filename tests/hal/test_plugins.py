import subprocess
import sys
from types import ModuleType

from uno_hal.gpio.plugins import plugin_finder_deferred

_OPEN_THEN_FIND_BY_NAME = """
import os, sys
from uno_hal.gpio.factories import open_library

open_library("mock").close()
print([name for name in sys.modules if "metadata" in name])

from gpiozero import LED

os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
print(type(LED(4).pin_factory).__name__)
"""


def test_the_finder_is_not_loaded_until_gpiozero_looks_for_a_factory_by_name():
    said = subprocess.check_output([sys.executable, "-c", _OPEN_THEN_FIND_BY_NAME], text=True)
    assert said.splitlines() == ["[]", "MockFactory"]


def test_a_real_backport_is_left_alone(monkeypatch):
    monkeypatch.setitem(sys.modules, "importlib_metadata", real := ModuleType("importlib_metadata"))
    with plugin_finder_deferred():
        assert sys.modules["importlib_metadata"] is real
    assert sys.modules["importlib_metadata"] is real
