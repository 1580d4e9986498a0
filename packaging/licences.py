"""Which licences the things that Footlight is built from may have."""

import re
from collections.abc import Callable

ALLOWED = {
    "0BSD",
    "Apache-2.0",
    "Apache-2.0 WITH LLVM-exception",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ISC",
    "MIT",
    "MIT-0",
    "OFL-1.1",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
}


def is_allowed(expression: str) -> bool:
    """Whether an SPDX expression can be met with those alone. One that is malformed cannot."""
    tokens = re.findall(r"[()]|[^\s()]+(?: WITH [^\s()]+)?", expression.replace("/", " OR "))

    def take(token: str) -> bool:
        is_next = tokens[:1] == [token]
        if is_next:
            del tokens[0]
        return is_next

    def series(operator: str, operand: Callable[[], bool]) -> list[bool]:
        values = [operand()]
        while take(operator):
            values.append(operand())
        return values

    def choice() -> bool:
        return any(series("OR", lambda: all(series("AND", term))))

    def term() -> bool:
        if take("("):
            return choice() & take(")")
        return bool(tokens) and tokens.pop(0) in ALLOWED

    return choice() and not tokens
