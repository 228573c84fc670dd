"""The brackets and strings in a program, whatever its language. Nothing in it is ever run."""

import re
from dataclasses import dataclass, field

from ...model.errors import fault_at, quoted

_MAX_DEPTH = 32
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*+"|(?<![&<])'(?:[^'\\\n]|\\.)*+')"""
# A "#" or "--" before a comma or a closer is a cell. "#endif" shows that some rows are optional.
_COMMENT = r"""--\[\[(?s:.*?)(?:\]\]|\Z) | /\*(?s:.*?)(?:\*/|\Z)
    | (?://|(?:\#(?!endif\b)|--)(?![,\]}])|^```(?=\w*$))[^\n]*+"""
# The one group that is not None holds the lines.
_LONG_STRING = r"""(?s:
      [rb]?"{3}(.*?)(?:"{3}|\Z) | [rb]?'{3}(.*?)(?:'{3}|\Z) | `([^`]*+)` | R"\((.*?)(?:\)"|\Z)
    | r\#"(.*?)(?:"\#|\Z) | [r@]?"(?=[^"\n]*+\n)([^"]*+)" | \[\[(\n[^\][,"']*+)\]\]
    | <<<?[-~]?['"]?(?P<tag>[A-Z]++)['"]?(\n.*?)(?:^[ \t]*(?P=tag)\b|\Z))"""
_TOKEN = rf"""
      (?P<comment>{_COMMENT}) | (?P<skipped>\.toCharArray\(\)|\.split\((?:""|'')\)|\Z)
    | (?P<long>{_LONG_STRING})
    | (?P<string>[rb@]?{_QUOTED}(?:(?<=\\n.)\s*+\+?\s*+{_QUOTED})*+)
    | (?P<opener>(?:new\s*[\w.<>]*+(?:\[[\w,]*\])*+\s*|[A-Za-z_](?:[\w.<>!]|::)*+)?[\[{{(])
    | (?P<closer>[\]}})])
    | (?P<word>[^\s,;=\[\]{{}}()"'`]++=?|.)"""
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


@dataclass
class Group:
    """What stands between two brackets, or the lines of a string, whose `opener` is a quote."""

    opener: str  # with any call that it belongs to, as in "np.array("
    start: int
    end: int = 0
    items: list["Group | str"] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)  # of each item in the text
    words: list[str] = field(default_factory=list)  # the items that had no quotes or brackets

    def add(self, item: "Group | str", offset: int) -> None:
        self.items.append(item)
        self.offsets.append(offset)


def outline(text: str, comment: str | None) -> tuple[Group, list[tuple[int, int]]]:
    """A group of all that the text holds, and where its comments and strings lie."""
    own = rf"^[ \t]*{re.escape(comment)}[^\n]*+" if comment else "(?!)"
    gap = rf"(?:(?!{own})[\s;])*+" if comment else r"[\s;]*+"
    token_pattern = f"{gap}(?:,{gap})?+(?:(?P<own>{own})|{_TOKEN})"  # a second comma is a word
    stack, prose = [Group("", 0, len(text))], []
    for token in re.finditer(token_pattern, text, re.VERBOSE | re.MULTILINE):
        kind, group = token.lastgroup or "", stack[-1]
        value, (start, end) = token[kind], token.span(kind)
        if kind == "word":
            group.add(value, start)
            group.words.append(value)
        elif kind == "opener":
            if len(stack) > _MAX_DEPTH:
                raise fault_at("the list is nested too deeply for a map", text, start)
            stack.append(Group(value, start))
            group.add(stack[-1], start)
        elif kind == "closer":
            if _CLOSERS.get(group.opener[-1:]) != value:
                raise fault_at(f"this {quoted(value)} closes nothing in the list", text, start)
            stack.pop().end = end
        elif kind != "skipped":
            prose.append((start, end))
            if kind in ("string", "long"):
                group.add(_string(token, kind), start)
    if stack[1:]:
        message = f"this {quoted(stack[-1].opener[-1])} is never closed. Paste the whole list"
        raise fault_at(message, text, stack[-1].start)
    return stack[0], prose


def _string(token: re.Match[str], kind: str) -> Group | str:
    text, (start, end) = token.string, token.span(kind)
    if kind == "long":
        inner = range(token.re.groupindex["long"] + 1, token.re.groupindex["string"])
        spans = [max(map(token.span, inner))]
    elif "\\" not in token[kind]:
        return token[kind][1 + (text[start] not in "\"'") : -1]
    else:
        pieces = re.compile(_QUOTED).finditer(text, start, end)
        spans = [(piece.start() + 1, piece.end() - 1) for piece in pieces]
    is_raw, found = text[start] in "rR@[", Group('"', start, end)
    lines = r"([^\n]*+)(?:\n|\Z)" if is_raw else r"((?:[^\\\n]|\\[^n\n])*+)(?:\\?\n|\\n|\\?\Z)"
    for span in spans:
        for line in re.compile(lines).finditer(text, *span):
            if line[0]:
                found.add(line[1] if is_raw else _unescaped(line[1]), line.start())
    return found if found.items[1:] or "\n" in token[kind] else "".join(map(str, found.items))


def _unescaped(line: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        if found[1]:
            return chr(int(found[1], 16))
        return found[2] if found[2] in "\\\"'/`" else {"t": "\t", "r": ""}.get(found[2], found[0])

    # JSON escapes an emoji as the two halves of its UTF-16.
    halves = _ESCAPE.sub(meaning, line)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
