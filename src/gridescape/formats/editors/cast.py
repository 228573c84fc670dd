"""The role of each piece that a map places, and the doubts about those roles."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from ...model.errors import InputError, quoted
from ...model.map_warning import Entry
from ...model.rules import Rules
from ..doubts import Doubt, RuleLine, UnsettledError, as_toml, notes_on
from .entries import image_layer, matched_entries, near_misses, tiles_by_id, twin_names
from .hints import hint_about
from .layers import EditorMap, Layer, Placed, placed_on
from .pieces import Piece
from .proposals import Proposer, for_null
from .rulebook import IGNORE, SCENERY, Rulebook, Ruling, null_blank


class Cast:
    def __init__(self, drawn: EditorMap, rules: Rules) -> None:
        self.rules, self._vocabulary = rules, drawn.vocabulary
        self._layers = [layer for room in drawn.rooms for layer in room.layers]
        by_layers = Rulebook(rules, ())
        self.placed: list[Placed] = []
        self._unplaced = list(drawn.vocabulary.pieces)
        for room in drawn.rooms:
            for layer in room.layers:
                if not by_layers.is_ignored(layer):
                    self.placed += placed_on(layer, room, drawn.cell)
                elif layer.has_objects:
                    with suppress(InputError):  # an entry for one of its objects is no slip
                        self._unplaced += (p.piece for p in placed_on(layer, room, drawn.cell))
        self._pieces = [placed.piece for placed in self.placed]
        self.rulebook = Rulebook(rules, [*self._pieces, *self._unplaced])
        self._rulings = {(p.piece, p.layer): self.rulebook.ruling(p) for p in self.placed}

    def ruling(self, placed: Placed) -> Ruling:
        """One with no role is passed over, as `refuse_roleless` speaks of it."""
        return self._rulings[placed.piece, placed.layer] or SCENERY

    @cached_property
    def matched(self) -> dict[Entry, bool]:
        return matched_entries(self.rulebook, self._vocabulary, [*self._pieces, *self._unplaced])

    @cached_property
    def tiles_by_id(self) -> dict[str, set[str]]:
        by_id = [placed.piece for placed in self.placed if self.ruling(placed).basis == "id"]
        return tiles_by_id(self.rules.tiles, by_id)

    @cached_property
    def missing_lines(self) -> list[tuple[RuleLine, str]]:
        """For all that has no role. Each is there once, as every level of a file repeats them."""
        roleless = [p for p in self.placed if self._rulings[p.piece, p.layer] is None]
        nulls = (for_null(p, field) for p in self.placed if (field := self._null_field(p)))
        found = [*(self._proposer.proposals(roleless) if roleless else ()), *nulls]
        notes: dict[RuleLine, str] = {}
        for proposal in found:
            notes.setdefault(proposal.line, proposal.note)
        return list(notes.items())

    @property
    def has_start(self) -> bool:
        return any(self.ruling(placed).kind == "start" for placed in self.placed)

    def refuse_roleless(self, lines_for_file: Callable[[], list[tuple[RuleLine, str]]]) -> None:
        if not self.missing_lines:
            return
        heading = (
            "some tiles or objects have no role. Add these lines to the rules file, and "
            "change each role that is not the one meant:"
        )
        lines = [*lines_for_file(), *self.missing_lines]
        notes = notes_on(self.general_doubts(), self.rules)
        raise UnsettledError("\n".join([heading, *notes, *as_toml(lines)]))

    def general_doubts(self) -> Iterator[Doubt]:
        """Those that concern no cell in particular."""
        yield from near_misses(self.matched, self._vocabulary, [*self._pieces, *self._unplaced])
        yield from filter(None, (image_layer(layer, self.rulebook) for layer in self._layers))

    @cached_property
    def doubts(self) -> dict[tuple[Piece, Layer], Doubt]:
        """Those about a piece, wherever it lies on its layer."""
        found = {(p.piece, p.layer): doubt for p in self.placed if (doubt := self._doubt(p))}
        hidden = [placed for placed in self.placed if self._is_hidden(placed)]
        for line, placed, note in self._proposer.proposals(hidden) if hidden else ():
            entry, hint = self.ruling(placed).entry, hint_about(placed)
            cause = f"only {quoted(entry)} made it floor" if entry else "nothing gave it a role"
            doubt = Doubt("catch-all", f"{note}; {cause}", line=line)
            doubt = doubt._replace(
                is_counted=bool(hint and counts_from_afar(hint.meaning, self.rules))
            )
            found.setdefault((placed.piece, placed.layer), doubt)
        return found

    def _doubt(self, placed: Placed) -> Doubt | None:
        piece, ruling = placed.piece, self.ruling(placed)
        is_counted = any(counts_from_afar(k, self.rules) for k in (ruling.kind, ruling.ground_kind))
        if piece.tileset and ruling.entry in (piece.tile_entry, piece.tileset.entry):
            if piece.tileset.name in self._twins and ruling.entry:
                finding = (
                    f"{placed}, has its role from {quoted(ruling.entry)}, but two tilesets have "
                    "that name. Rename one of them in the editor"
                )
                return Doubt("twin-tilesets", finding, is_counted=is_counted)
        elif ruling.basis == "id" and len(tiles := self.tiles_by_id.get(ruling.entry, ())) > 1:
            finding = (
                f"the entry {ruling.entry} fits {' and '.join(sorted(tiles))}. Name the one that "
                f"is meant, as in {RuleLine('tiles', piece.tile_entry, ruling.role)}"
            )
            return Doubt("shifting-id", finding, is_counted=is_counted)
        if ruling.is_floor and self.rulebook.is_marked_solid(placed.layer):
            finding = (
                f"{placed}, is {quoted(ruling.role)}, but a property says that its layer is solid"
            )
            return Doubt("catch-all", finding, line=RuleLine("layers", placed.layer.name, "wall"))
        return None

    def _is_hidden(self, placed: Placed) -> bool:
        """Whether a catch-all made floor or scenery of what looks like more."""
        ruling = self._rulings[placed.piece, placed.layer]
        if not ruling or ruling.basis not in ("catch-all", "id"):
            return False
        if not (ruling.is_floor or ruling.role == IGNORE) or not (hint := hint_about(placed)):
            return False
        if ruling.basis == "id":  # it speaks of the tile, and not of what an object makes of it
            return hint.source == "class" and placed.piece.has_own_class
        if hint.source == "layer":
            names = [label.name for label in placed.layer.labels]
            return not any(
                name in self.rules.layers for name in names[: names.index(hint.entry) + 1]
            )
        # The player's own sprite is no doubt, as the level cannot do without some start.
        is_player = hint.meaning == "start" and "start" not in hint.text.lower()
        return hint.entry != ruling.entry and not is_player

    def _null_field(self, placed: Placed) -> str | None:
        role = self.ruling(placed).role
        return null_blank(role, placed.piece) if "{" in role else None

    @cached_property
    def _twins(self) -> set[str]:
        return twin_names(self._pieces)

    @cached_property
    def _proposer(self) -> Proposer:
        return Proposer([(p, self._rulings[p.piece, p.layer]) for p in self.placed], self._twins)


def counts_from_afar(kind: str, rules: Rules) -> bool:
    """Whether such a cell can change the answer from beyond the player's reach."""
    if kind != "key":
        return kind in ("hazard", "start", "plate")
    needs_all = any(door.get("needs") == "all" for door in rules.doors.values())
    return rules.goal.startswith("keys") or bool(rules.collect) or needs_all
