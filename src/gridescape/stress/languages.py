"""The languages that `stress` builds, and what judges allow each of them."""

import re
from pathlib import Path
from typing import Literal, NamedTuple


class Language(NamedTuple):
    """The allowances are Baekjoon's: a factor on the problem's limit, and then an addition."""

    name: Literal["C", "C++", "Java", "JavaScript", "Python"]
    more_time: tuple[int, int] = (1, 0)
    more_memory: tuple[int, int] = (1, 0)
    runtime_megabytes: int = 0  # beside a heap that the runtime itself holds to the limit
    full_heap: str | None = None  # what the runtime then says

    def seconds_for(self, limit: float) -> float:
        return limit * self.more_time[0] + self.more_time[1]

    def megabytes_for(self, limit: float) -> float:
        return limit * self.more_memory[0] + self.more_memory[1]


C = Language("C")
CPP = Language("C++")
JAVA = Language("Java", (2, 1), (2, 16), 64, "java.lang.OutOfMemoryError")
JAVASCRIPT = Language("JavaScript", (3, 2), (2, 0), 96, "JavaScript heap out of memory")
PYTHON = Language("Python", (3, 2), (2, 32))
LANGUAGES = {".py": PYTHON, ".cpp": CPP, ".cc": CPP, ".c": C, ".java": JAVA, ".js": JAVASCRIPT}

# What a harness, or the Java runtime, says when the trouble is not the program's.
_REFUSAL = r"^gridescape refuses: (.*)|^(Error occurred during initialization of VM\s+.*)"


class Source(NamedTuple):
    name: str  # as the user gave it
    text: str
    language: Language
    copy: Path  # what is built
    is_called: bool  # as a function, by a harness

    def as_the_user_knows(self, message: str) -> str:
        """With the name of the user's file for that of the copy."""
        names = "|".join(re.escape(name) for name in (str(self.copy), self.copy.name))
        return re.sub(rf"(?<!\w)(?:{names})", lambda _: self.name, message)

    def is_out_of_memory(self, errors: str) -> bool:
        return self.language.full_heap is not None and self.language.full_heap in errors

    @staticmethod
    def refusal_in(messages: str) -> str | None:
        found = re.search(_REFUSAL, messages, re.MULTILINE)
        return " ".join((found[1] or found[2]).split()) if found else None


def bare_code(text: str, language: Language) -> str:
    """Without comments, and with every string empty."""
    comment = r"#.*" if language is PYTHON else r"//.*|/\*[\s\S]*?\*/"
    string = r'"""[\s\S]*?"""|' r"'''[\s\S]*?'''|" r'"(?:\\.|[^"\\\n])*"|' r"'(?:\\.|[^'\\\n])*'"
    return re.sub(f"({string})|{comment}", lambda found: '""' if found[1] else " ", text)
