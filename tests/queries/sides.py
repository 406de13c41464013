"""One text holds both sides of a comparison, so that whatever surrounds a call is written once."""

import re

_CHOICE = re.compile("\x01([^\x02]*)\x02([^\x03]*)\x03")


def either(on_tested_side: str, on_plain_side: str) -> str:
    return f"\x01{tested(on_tested_side)}\x02{plain(on_plain_side)}\x03"


def tested(sql: str) -> str:
    return _CHOICE.sub(r"\1", sql)


def plain(sql: str) -> str:
    return _CHOICE.sub(r"\2", sql)
