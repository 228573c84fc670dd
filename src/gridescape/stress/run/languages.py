"""The languages that `stress` builds, and what judges allow each of them."""

import re
from pathlib import Path, PurePath
from typing import Literal, NamedTuple


class Language(NamedTuple):
    name: Literal["C", "C++", "Java", "JavaScript", "Python"]
    runtime_megabytes: int = 0  # beside a heap that the runtime itself holds to the limit
    full_heap: str | None = None  # what the runtime then says


C = Language("C")
CPP = Language("C++")
JAVA = Language("Java", 64, "java.lang.OutOfMemoryError")
JAVASCRIPT = Language("JavaScript", 96, "JavaScript heap out of memory")
PYTHON = Language("Python")
LANGUAGES = {".py": PYTHON, ".cpp": CPP, ".cc": CPP, ".c": C, ".java": JAVA, ".js": JAVASCRIPT}
_RUNTIMES = {
    **dict.fromkeys(("python", "pypy", "py"), PYTHON),
    **dict.fromkeys(("node", "nodejs"), JAVASCRIPT),
    "java": JAVA,
}


class LanguageBonus(NamedTuple):
    """What a judge gives a slow language: a factor on each limit, and then an addition."""

    time_factor: int = 1
    extra_seconds: int = 0
    memory_factor: int = 1
    extra_megabytes: int = 0

    def seconds_for(self, limit: float) -> float:
        return limit * self.time_factor + self.extra_seconds

    def megabytes_for(self, limit: float) -> float:
        return limit * self.memory_factor + self.extra_megabytes


# By site. Baekjoon lists its own on its page of languages; the others are in the statements.
_BONUSES: dict[tuple[str, Language | None], LanguageBonus] = {
    ("baekjoon", JAVA): LanguageBonus(2, 1, 2, 16),
    ("baekjoon", JAVASCRIPT): LanguageBonus(3, 2, 2, 0),
    ("baekjoon", PYTHON): LanguageBonus(3, 2, 2, 32),
    ("hdu", JAVA): LanguageBonus(time_factor=2, memory_factor=2),
    ("swea", JAVA): LanguageBonus(time_factor=2),
    ("swea", PYTHON): LanguageBonus(time_factor=3),
}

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


def language_run_by(program: str) -> Language | None:
    """That of a runtime such as /usr/bin/python3.12."""
    return _RUNTIMES.get(PurePath(program).stem.lower().rstrip("0123456789."))


def bonus_for(site: str, language: Language | None) -> LanguageBonus | None:
    return _BONUSES.get((site, language))


def bare_code(text: str, language: Language) -> str:
    """Without comments, and with every string empty."""
    comment = r"#.*" if language is PYTHON else r"//.*|/\*[\s\S]*?\*/"
    string = r'"""[\s\S]*?"""|' r"'''[\s\S]*?'''|" r'"(?:\\.|[^"\\\n])*"|' r"'(?:\\.|[^'\\\n])*'"
    return re.sub(f"({string})|{comment}", lambda found: '""' if found[1] else " ", text)
