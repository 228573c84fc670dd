"""Follows a map through the program round it, and refuses whatever could change it.

Only what is known to keep the cells in place is let through, so an unknown call is refused.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from ...model.errors import InputError, fault_at, quoted

_NEAR = 200  # characters before a value that can bear on it
_CELL = 2  # the subscripts that lead from a map to a cell

_KEEPS = r"""(?i:(?:as|to|nd|mutable|immutable|array|int|char|byte|string|packed(?:string|int32))?
    _?(?:array|list|vec!?|vector|tuple|matrix|tensor|seq)(?:of)?|of|from|dataframe|dict|copy|clone
    |deepcopy|freeze|dedent|cleandoc|l?r?strip|trim(?:indent)?|stripindent|split(?:lines)?|lines
    |chars|into|to_(?:string|owned)|enumerate|i?pairs|level|maze|grid|parse|from_(?:cells|array)
    |return|default|in|new)"""
_ONLY_READS = r"""(?i:len|length|size|sizeof|shape|count|getlength|charat|index(?:of)?|find|join
    |p?print(?:ln|f)?!?|log|writeline|dumps|stringify|solve|solution|if|while|switch|assert)"""
_CALLEE = re.compile(r"(?:\bnew\s+)?[A-Za-z_](?:[\w.!]|::)*+(?:<[\w<>:, ]*>)?(?P<gap>[ \t]*)\Z")
_KEPT_BY = re.compile(rf"""\s*\.{_KEEPS}\b(?:\((?:["'](?:\\[rn])*["'])?\)|(?!\())|\(\)""", re.X)
_READ_BY = re.compile(rf"\s*\.{_ONLY_READS}\b|[ \t]*[=!~]=", re.X)
_SUBSCRIPT = re.compile(r"\[(?:[^\[\]:]|\[[^\[\]]*+\])*+\]")
_ASSIGNED = re.compile(r"[ \t]*(?:[-+*/|&^]?=(?![=>])|\+\+|<-)")
_ASSIGNED_WITH_OTHERS = re.compile(r"(?:, *[\w.]+(?:\[[^\[\]]*\])+)+ *=(?!=)")
_AFTER = re.compile(r"\s*(?:\.\.?\w*|[+|%]\S*)|[ \t]*(?:[-*/@^&']|<<)\S*|\[[^\]]*\]?")
_BEFORE = re.compile(r"(?:[+*/~%^@]|(?<!<)-|\.\.|\bdel(?:ete)?\b)\s*\Z")
_BOUND = re.compile(
    r"(?:\bvar\s+(\w+)[^=\n]*|(\w+)\s*(?::[^=,;\n]*)?)(?::=|<-|=(?![=>]))\s*[^=,;{}()\n]*\Z"
    r"|(\w+)\s*:\s*\Z"
)
_LOOP = re.compile(r"\bfor(?:each)?\b[^\n]*?(\w+)\)?\s*(?:\bin\b|\bof\b|:)\s*\Z")


@dataclass
class _Expression:
    """A name, or all between two brackets."""

    start: int
    end: int
    around: "_Expression | None"


def keeps_cells(opener: str) -> bool:
    """For a bracket, with any call that it belongs to."""
    return len(opener) == 1 or opener.endswith("{") or _is_among(_KEEPS, opener[:-1])


def refuse_call(opener: str, text: str, offset: int) -> None:
    if not keeps_cells(opener):
        raise _refusal(opener[:-1], text, offset)


def refuse_operations(code: str, text: str, start: int, end: int) -> None:
    """`code` is the text without its comments and strings, and has a name in place of the map."""
    _Snippet(code, text).follow(start, end)


class _Snippet:
    def __init__(self, code: str, text: str) -> None:
        self._code, self._text = code, text
        self._uses: dict[str, list[_Expression]] = defaultdict(list)
        self._waiting: list[tuple[_Expression, int]] = []
        around = None
        for token in re.finditer(r"([\[{(])|([\]})])|\w+", code):
            if token[1]:
                around = _Expression(token.start(), len(code), around)
            elif not token[2]:
                self._uses[token[0]].append(_Expression(*token.span(), around))
            elif around:
                around.end, around = token.end(), around.around

    def follow(self, start: int, end: int) -> None:
        uses = (use for uses in self._uses.values() for use in uses)
        literal = max((use for use in uses if use.start < end), key=lambda use: use.start)
        if literal.end < end and literal.around:  # its own brackets
            literal = literal.around
        elif re.match(r'\s*"', self._code[end:]) or self._code[:start].rstrip().endswith('"'):
            raise _refusal("another string", self._text, start)
        if pick := re.compile(r"\[[^\]]*\]").match(self._code, end):
            raise self._refusal(*pick.span())
        self._check(literal, 0)
        for use, depth in self._waiting:
            self._check(use, depth)

    def _check(self, first: _Expression, depth: int) -> None:
        """`depth` is 0 for the map, 1 for a row, and less than 0 for a record that holds it."""
        value: _Expression | None = first
        while value:
            start, callee = self._callee(value)
            if callee and _is_among(_ONLY_READS, callee):
                return
            if callee and not _is_among(f"{_KEEPS}|for(?:each)?", callee):
                raise _refusal(callee, self._text, start)
            if value is not first and self._code[value.start] == "{":
                depth = min(depth, -1)
            if (depth := self._check_after(value, depth)) >= _CELL:
                return
            before = re.sub(r"(?:\w+\.)+\Z", "", self._code[max(start - _NEAR, 0) : start])
            if (operator := _BEFORE.search(before)) and not re.search(r"(?m)^-+\s*\Z", before):
                raise _refusal(operator[0].strip(), self._text, start)
            self._bind(before.rstrip() if self._code[start] == "{" else before, start, depth)
            value = value.around

    def _callee(self, value: _Expression) -> tuple[int, str]:
        """Where a bracket's call begins, and its name."""
        opener, near = self._code[value.start], max(value.start - _NEAR, 0)
        found = _CALLEE.search(self._code, near, value.start) if opener in "[{(" else None
        if not found:
            return value.start, ""
        # Before a brace or a gap, a word is mostly a type or a name, but Lua and Haskell call so.
        is_value = re.search(r"(?:=|\breturn)\s*\Z", self._code[near : found.start()])
        if (
            opener == "("
            or (opener == "[" and not found["gap"])
            or (is_value and found[0].islower())
        ):
            return found.start(), found[0].strip()
        return value.start, ""

    def _check_after(self, value: _Expression, depth: int) -> int:
        """The depth that the subscripts after it lead to."""
        code, end, is_part = self._code, value.end, False
        if depth < 0 and re.compile(r"\.\w+\b(?!\()").match(code, end):
            return _CELL  # the field that holds the map is followed by its own name
        while step := _KEPT_BY.match(code, end) or _SUBSCRIPT.match(code, end):
            if step.re is _SUBSCRIPT:
                depth, is_part = depth + 1 + step[0].count(","), True
            end = step.end()
        if found := _ASSIGNED.match(code, end) or (
            is_part and _ASSIGNED_WITH_OTHERS.match(code, end)
        ):
            # What is made from it in `maze = np.array(maze)` is checked by itself.
            name = re.escape(code[value.start : min(value.end, value.start + _NEAR)])
            if not re.compile(rf" *=[^\n;]*\b{name}\b(?!\[)").match(code, value.end):
                raise self._refusal(value.start, found.end())
        if depth >= _CELL or _READ_BY.match(code, end):
            return _CELL
        if found := _AFTER.match(code, end):
            raise self._refusal(*found.span())
        return depth

    def _bind(self, before: str, start: int, depth: int) -> None:
        """Follow the name that a value is given, from here on."""
        before = re.sub(r"\[[^\[\]]*\]|<[\w<>:,; ]*>", " ", before)
        if loop := _LOOP.search(before):
            name, depth = loop[1], depth + 1
            start = self._code.rfind("\n", 0, start)  # a comprehension uses its name first
        elif bound := _BOUND.search(before):
            name = bound[bound.lastindex or 0]
        elif re.search(r"\breturn\s*\Z", before):
            name = ["", *re.findall(r"(\w+) *\(", before)][-1]
        else:
            return
        if depth < _CELL:
            self._waiting += [(use, depth) for use in self._uses.pop(name, ()) if use.start > start]

    def _refusal(self, start: int, end: int) -> InputError:
        written = self._text[start:end]
        return _refusal(written.strip(), self._text, end - len(written.lstrip()))


def _is_among(names: str, callee: str) -> bool:
    last = re.split(r"\.|::", callee.partition("<")[0].strip().removesuffix("::"))[-1]
    return bool(re.match(r"new\b", callee) or re.fullmatch(names, last, re.X))


def _refusal(operation: str, text: str, offset: int) -> InputError:
    message = (
        f"{quoted(operation)} could change the map, and nothing here is run. Remove it, or print "
        "the finished map and paste that"
    )
    return fault_at(message, text, offset)
