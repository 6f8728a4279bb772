"""The table of stages in docs/build.md, as Markdown. A test holds the page to it."""

from collections.abc import Iterable, Sequence

from hardware.electronics.shopping import price_usd
from hardware.kit import shopping
from hardware.kit.print_list import Row, total


def stages(rows: Sequence[Row]) -> str:
    """Hands-on times are guesses."""
    rig, unit = ([row for row in rows if row.build == build] for build in ("rig", "unit"))
    printed = {row.file for row in rig}
    rest = [row for row in unit if row.file not in printed]
    rig_usd, unit_usd = (
        round(price_usd(build, optional=True, items=shopping.ITEMS)) for build in ("rig", "unit")
    )
    return _table(
        ("Stage", "To buy", "Printing", "Your time"),
        [
            ("[1. Shop](#1-shop)", f"${rig_usd} for the rig", "", "1 h"),
            ("[2. Print the rig](#2-print-the-rig)", "", _printing(rig), "30 min"),
            ("[3. Build the rig](#3-build-the-rig)", "", "", "1 h"),
            ("[4. The first pop](#4-the-first-pop)", "", "", "1 h 30 min"),
            (
                "[5. Print the rest](#5-print-the-rest)",
                f"${unit_usd - rig_usd} more",
                _printing(rest),
                "1 h",
            ),
            ("[6. Build the unit](#6-build-the-unit)", "", "", "2 h"),
            ("[7. The first game](#7-the-first-game)", "", "", "30 min"),
            ("**In all**", f"${unit_usd}", _printing([*rig, *rest]), "7 h 30 min"),
        ],
    )


def _printing(rows: Iterable[Row]) -> str:
    cost = total(rows)
    return f"{cost.hours:.1f} h, {cost.grams:.0f} g"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (head, ["---"] * len(head), *rows)
    return "\n".join(f"| {' | '.join(line)} |".replace("  ", " ") for line in lines)
