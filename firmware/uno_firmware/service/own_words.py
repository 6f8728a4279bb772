"""Blanks out of a line all that is not the program's own wording, so that it can be made public.

Nobody can list every secret, such as a password typed into the wrong file and repeated by an error.
So this lists what may stay: the words in the program's code, and short numbers. Text in quotes goes
too, because that is how messages and exceptions repeat their input. A word with a capital may be
both a name and one of ours, as Max and Home are, so it stays only inside the whole clause that the
program has it in. In the log, where any error may repeat a name in any case, that holds for every
word: what was filled into one of our sentences goes, whatever it spells. Only lines that hold
nothing typed, such as a traceback's code, are spared that.
"""

import builtins
import errno
import inspect
import os
import pkgutil
import re
import signal
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.abc import InspectLoader
from itertools import islice
from types import CodeType
from typing import NamedTuple, cast

import uno_firmware
import uno_hal
from uno_firmware.language import log_line
from uno_firmware.service import card
from uno_firmware.timing import Kind

BLANK = "***"

_CARD_CODE = ("/opt/uno-madness/card", f"{card.FOLDER}/program/card")
"""The card's jobs, as it was built and as an update has brought them."""
_WORD = re.compile(r"[^\W\d]\w*|\d+")
_LONGEST_NUMBER = 4
# An apostrophe inside a word opens nothing. All up to the line's last quote goes, since the quoted
# text may hold quotes itself, or all the rest if the line was cut short.
_QUOTED = re.compile(r"""(?:(?<!\w)b?['‘]|["“])(?:.*['"’”](?!\w)|.*)""")
_TRACEBACK_FILE = re.compile(r'File ".*[/\\](\w+\.py)", line')
_LIBRARIES_WORDS = (
    "Traceback (most recent call last). File line in module py. object has no attribute."
    " No module named. cannot import name. is not defined. list index out of range."
    " division by zero. invalid literal for int() with base. NoneType object is not callable,"
    " iterable, subscriptable. unsupported operand. missing required positional arguments."
    " got an unexpected keyword argument. takes but were given. not supported between instances."
    " During handling of the above exception, another exception occurred:."
    " The above exception was the direct cause of the following exception:."
    " Fatal Python error: Aborted. Fatal Python error: Segmentation fault. Current thread."
    " (most recent call first):. database is locked. database disk image is malformed."
    " disk I/O error. database or disk is full. file is not a database. GPIO busy."
    " unable to open database file. attempt to write a readonly database"
)
"""What Python, SQLite and lgpio say when they fail. A full stop ends each clause."""
_DEVICE = re.compile(r"(?:gpiochip|pwmchip|pwm|mmcblk\dp|wlan)\d\d?")
"""The code puts these names together, so it does not have them as words."""
_LIKE_A_NAME = re.compile(r"\b[A-Z](?:[a-z]+|[A-Z]+)\b")
_NEVER_NAMES = {
    *dir(builtins),
    *signal.Signals.__members__,
    *(name for name in dir(sqlite3) if name.endswith("Error")),
    *re.findall(r"\w+", "The No It Traceback File Errno Result Pi UNO GPIO PWM UTC OLED USB"),
    *("Allowed", "Turn"),
}
_CLAUSE_END = re.compile(r"""\{[^{}]*\}|[.?!](?!\S)|["“”\n]|(?<!\w)'|'(?!\w)""")
_SMALL_WORD = re.compile(r"\b[a-z]{2}")
_CHOSEN_HOST_NAME = re.compile(r"(?<![\w-])(?!uno-madness\.)[\w-]+(?=\.local\b)")
_PLAIN_PIECE = re.compile(r"(?<!\S)(?!\S*(?:[\d_/]|\w\.\w))\S+")
"""Words as a sentence has them. A key, a path or a number is none."""
_PLACE = re.compile(r' *File ".*", line \d+')
_CODE_INDENT = " " * 4
_NOTHING_TYPED = re.compile(
    r"settings: phone \d+ changed |surprise: The host calls |ready: the voices are "
)
"""What is filled into these lines is the code's own names."""
_SLIP_IN_THE_CODE = re.compile(r"(?:Attribute|Import|ModuleNotFound|Name|Type)Error: ")
"""Python quotes the code's own names in these, and no values."""
_QUOTED_IDENTIFIER = re.compile(r"'([\w.]+)'")
_GLUE = re.compile(r"\W* [a-z]+ \W*|[a-z]+: ")
"""A clause of one word, such as " or ", which its spaces tell from a value."""
_HEADING = re.compile(f"(?:uno-madness|{'|'.join(Kind).replace('_', ' ')}): ")


def public_log(lines: Iterable[str], names: Sequence[str] = ()) -> Iterator[str]:
    """One program's lines. An indented one is code only under a traceback's place.

    Anywhere else it may be the rest of an error's message.
    """
    is_code = False
    for line in lines:
        is_code = bool(_PLACE.match(line)) or (is_code and line.startswith(_CODE_INDENT))
        yield (only_own_words if is_code else only_own_clauses)(line, names)


def only_own_clauses(line: str, names: Iterable[str] = ()) -> str:
    """As `only_own_words`, but a plain word stays only where one of our clauses has put it."""
    if _SLIP_IN_THE_CODE.match(line):
        return only_own_words(_QUOTED_IDENTIFIER.sub(r"\1", line), names)
    if _NOTHING_TYPED.match(line):
        return only_own_words(line, names)
    line = _without_quotes(line)
    own = set(range(heading.end())) if (heading := _HEADING.match(line)) else set()
    words = list(_WORD.finditer(line))
    for word, following in zip(words, [*(each[0] for each in words[1:]), ""], strict=False):
        for opening in ((word[0],), (word[0], following)):
            for clause, offset in _wording().openings.get(opening, ()):
                if (start := word.start() - offset) >= 0 and line.startswith(clause, start):
                    own.update(range(start, start + len(clause)))

    def if_own(piece: re.Match[str]) -> str:
        is_own = all(
            len(word[0]) == 1
            or (word[0] in _NEVER_NAMES and not word[0].islower())
            or word[0].endswith("Error")
            or own.issuperset(range(*word.span()))
            for word in _WORD.finditer(line, *piece.span())
        )
        return piece[0] if is_own else BLANK

    return only_own_words(_PLAIN_PIECE.sub(if_own, line), names)


def only_own_words(line: str, names: Iterable[str] = ()) -> str:
    """`names` go wherever they stand, and in small letters too."""
    line = _without_quotes(line)
    line = _CHOSEN_HOST_NAME.sub(BLANK, _LIKE_A_NAME.sub(_if_in_its_own_clause, line))
    for name in sorted(names, key=len, reverse=True):
        line = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", BLANK, line, flags=re.IGNORECASE)
    return re.sub(r"\S+", lambda piece: piece[0] if _is_own(piece[0]) else BLANK, line)


def _without_quotes(line: str) -> str:
    return _QUOTED.sub(BLANK, _TRACEBACK_FILE.sub(r"File \1, line", line))


def _if_in_its_own_clause(word: re.Match[str]) -> str:
    if word[0] not in _wording().words:
        return word[0]  # `_is_own` blanks it along with all that it is joined to.
    is_own = word[0] in _NEVER_NAMES or any(
        word.string.startswith(clause, word.start() - offset)
        for clause, offset in _wording().clauses.get(word[0], ())
        if offset <= word.start()
    )
    return word[0] if is_own else BLANK


def _is_own(piece: str) -> bool:
    """One strange word blanks all between two spaces, so that no part of a password is left."""
    if not (piece.isascii() and piece.isprintable()):
        return piece in _wording().words
    return all(
        len(word) <= _LONGEST_NUMBER if word.isdecimal() else word in _wording().words
        for word in _WORD.findall(piece)
        if not _DEVICE.fullmatch(word)
    )


class _Wording(NamedTuple):
    words: set[str]
    clauses: dict[str, set[tuple[str, int]]]
    """For each word that looks like a name: the clauses that have it, and where in them."""
    openings: dict[tuple[str, ...], set[tuple[str, int]]]
    """Every clause by its first two words, with where the first one starts."""


@cache
def _wording() -> _Wording:
    texts = {_LIBRARIES_WORDS, *_NEVER_NAMES, *map(os.strerror, errno.errorcode)}
    for steps in ("wind", "latch", "wind and latch"):  # Words of ours that a line has filled in.
        texts.add(log_line(Kind.NOT_READY, steps, 0) or "")
    for package in (uno_firmware, uno_hal):
        texts.update(_texts_under(package.__path__, f"{package.__name__}."))
    texts.update(_texts_under(_CARD_CODE, ""))
    wording = _Wording(set(), {}, {})
    for text in texts:
        wording.words.update(_WORD.findall(text), (p for p in text.split() if not p.isascii()))
        for clause in map(str.strip, _CLAUSE_END.split(text)):
            if _SMALL_WORD.search(clause):  # "Ann,Ben" alone is an example, and no sentence.
                for word in _LIKE_A_NAME.finditer(clause):
                    wording.clauses.setdefault(word[0], set()).add((clause, word.start()))
        for part in _CLAUSE_END.split(text):
            clause = part if _GLUE.fullmatch(part) else part.strip()
            words = list(islice(_WORD.finditer(clause), 2))
            if (len(words) == 2 and " " in clause) or _GLUE.fullmatch(clause):
                opening = tuple(word[0] for word in words)
                wording.openings.setdefault(opening, set()).add((clause, words[0].start()))
    return wording


def _texts_under(folders: Iterable[str], prefix: str) -> Iterator[str]:
    """The names and strings in the compiled modules, which are read but not run."""
    for module in pkgutil.iter_modules(folders, prefix):
        yield module.name.rpartition(".")[2]
        if spec := module.module_finder.find_spec(module.name, None):
            yield from _texts_in(cast(InspectLoader, spec.loader).get_code(module.name))
            yield from _texts_under(spec.submodule_search_locations or [], f"{module.name}.")


def _texts_in(constant: object) -> Iterator[str]:
    if isinstance(constant, str):
        yield constant
    elif isinstance(constant, tuple | frozenset):
        for each in constant:
            yield from _texts_in(each)
    elif isinstance(constant, CodeType):
        yield from (constant.co_name, *constant.co_names, *constant.co_varnames)
        yield from _texts_in(_without_docstring(constant))


def _without_docstring(code: CodeType) -> tuple[object, ...]:
    """Docstrings have people's names in their examples.

    One is the first constant of a function or a module, and follows a class's own name.
    """
    if code.co_flags & inspect.CO_OPTIMIZED or "__doc__" in code.co_names:
        texts = [each for each in code.co_consts[:3] if isinstance(each, str)]
        leading = texts[:2] if "__qualname__" in code.co_names else code.co_consts[:1]
        return tuple(c for c in code.co_consts if not (isinstance(c, str) and c in leading))
    return code.co_consts
