"""What the standard streams are written in: the terminal's encoding for people, UTF-8 for files."""

import codecs
import errno
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# One character for one, so that a map stays aligned. Braces are arrows, since > is the exit.
_STAND_INS = {
    glyph: plain
    for glyphs, plains in [
        ("↑↓←→↖↗↙↘", "^v{}\\//\\"),
        ("⇑⇓⇐⇒⇡⇣⇠⇢⇧⇩⇦⇨", "^v{}^v{}^v{}"),
        ("↱⬏⬎↳↲⬐⬑↰", "&&&&&&&&"),
        ("↔↕┼∙░▒✗·…", "=|+,:%X.."),
        ("◦▞▚✘", ",:%X"),
        ("§¤¶", "???"),
        ("▲▼◀▶△▽◁▷", '"_[]"_[]'),
        ("■▣⊠⊞⊡‡□◘▫", "$*!+;'-0`"),
        ("₀₁₂₃₄₅₆₇₈₉≡", "0123456789$"),
        ("①②③④⑤⑥⑦⑧⑨⑩○", "((((((((((("),
        ("❶❷❸❹❺❻❼❽❾❿●", ")))))))))))"),
    ]
    for glyph, plain in zip(glyphs, plains, strict=True)
}


def prepare_streams(arguments: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        _write_missing_glyphs(stream, _escaped)
    if _prints_a_file(arguments) and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


@contextmanager
def keeping_columns() -> Iterator[None]:
    """While a map is printed, any symbol that the encoding lacks becomes question marks."""
    _write_missing_glyphs(sys.stdout, _question_marks)
    try:
        yield
    finally:
        _write_missing_glyphs(sys.stdout, _escaped)


def is_closed_pipe(error: OSError) -> bool:
    # Windows reports a write to a closed pipe as an invalid argument.
    as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return as_on_windows or isinstance(error, BrokenPipeError)


def _prints_a_file(arguments: list[str]) -> bool:
    own = set(arguments[: arguments.index("--")] if "--" in arguments else arguments)
    if own & {"-h", "--help"}:
        return False
    return arguments[:1] in (["judge"], ["generate"]) or bool(own & {"--json", "--toml"})


def _write_missing_glyphs(stream: object, otherwise: Callable[[str], str]) -> None:
    """As their stand-ins, or as `otherwise` spells those that have none."""

    def replace(error: UnicodeError) -> tuple[str, int]:
        if not isinstance(error, UnicodeEncodeError):
            raise error
        missing = error.object[error.start : error.end]
        return "".join(_STAND_INS.get(glyph) or otherwise(glyph) for glyph in missing), error.end

    name = f"gridescape{otherwise.__name__}"
    codecs.register_error(name, replace)
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=name)


def _escaped(glyph: str) -> str:
    return glyph.encode("ascii", "backslashreplace").decode()


def _question_marks(glyph: str) -> str:
    from rich.cells import cell_len

    return "?" * cell_len(glyph)
