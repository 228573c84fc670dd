"""Makes a failing input smaller for as long as it stays legal and fails in the same way."""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic

from ..judges.problem import Draft, Problem
from .legality import is_legal
from .runner import Trial

Rows = tuple[str, ...]


def reduce_failure(
    problem: Problem, failure: Trial, run: Callable[[Sequence[Draft]], Trial], seconds: float
) -> Trial:
    """Greedy, so the result is reduced but not always the smallest."""
    stop_at = monotonic() + seconds
    tried: set[int] = set()
    while True:
        for drafts in _simpler_inputs(problem, failure):
            if monotonic() > stop_at:
                return failure
            if hash(drafts) not in tried and all(is_legal(problem, draft) for draft in drafts):
                tried.add(hash(drafts))
                trial = run(drafts)
                if trial.verdict == failure.verdict:
                    failure = trial
                    break
        else:
            return failure


def _simpler_inputs(problem: Problem, failure: Trial) -> Iterator[tuple[Draft, ...]]:
    drafts = tuple(failure.drafts)
    if len(drafts) > 1:
        yield (drafts[failure.case],)
        yield from (drafts[:first] + drafts[last:] for first, last in _cuts(len(drafts)))
    for simplify in (_smaller, _plainer):
        for index, draft in sorted(enumerate(drafts), key=lambda pair: -len("".join(pair[1].rows))):
            for simpler in simplify(problem, draft):
                yield (*drafts[:index], simpler, *drafts[index + 1 :])


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Stretches to remove, the long ones first. Even lengths keep the turns of a winding map."""
    size = 1 << (length - 1).bit_length() >> 1
    while size:
        firsts = range(0, length - size + 1, size)
        for first in dict.fromkeys([length - size, *firsts, *range(1, length - size, size)]):
            yield first, first + size
        size //= 2


def _turned(rows: Rows) -> Rows:
    text, width = "".join(rows), len(rows[0])
    return tuple(text[column::width] for column in range(width))


def _smaller(problem: Problem, draft: Draft) -> Iterator[Draft]:
    """Cut out rows or columns, first with all that is on them, then moving that to the next one."""
    views = (draft.rows, _turned(draft.rows))
    cuts = [(first, last, turned) for turned in (0, 1) for first, last in _cuts(len(views[turned]))]
    cuts.sort(key=lambda cut: (cut[0] - cut[1]) / len(views[cut[2]]))
    plain = problem.legend.symbols_of("floor") + problem.legend.symbols_of("wall")
    for first, last, turned in cuts:
        rows = views[turned]
        results = [rows[:first] + rows[last:]]
        if last < len(rows) and any(row.strip(plain) for row in rows[first:last]):
            columns = _turned(rows[first : last + 1])
            merged = "".join(column.strip(plain)[:1] or column[-1] for column in columns)
            results.append((*rows[:first], merged, *rows[last + 1 :]))
        for result in results:
            for lost in range(3 if draft.deadline else 1):
                deadline = draft.deadline - lost * (last - first)
                yield Draft(_turned(result) if turned else result, draft.holding, deadline)


def _plainer(problem: Problem, draft: Draft) -> Iterator[Draft]:
    """Drop keys that are held, and turn a kind of key, or stretches of cells, into floor."""
    floor, width = problem.legend.symbols_of("floor"), len(draft.rows[0])
    text = "".join(draft.rows)

    def redrawn(cells: str) -> Draft:
        return draft._replace(
            rows=tuple(cells[at : at + width] for at in range(0, len(cells), width))
        )

    for letter in draft.holding:
        yield draft._replace(holding=draft.holding.replace(letter, ""))
    letters = [letter for letter in problem.legend.symbols_of("key") if letter in text]
    for letter in letters:
        fewer = text.replace(letter, floor).replace(letter.upper(), floor)
        # The last letter takes the gap, as some problems allow only the first few.
        yield redrawn(
            fewer.replace(letters[-1], letter).replace(letters[-1].upper(), letter.upper())
        )
    for first, last in _cuts(len(text)):
        if text[first:last].strip(floor):
            yield redrawn(text[:first] + floor * (last - first) + text[last:])
