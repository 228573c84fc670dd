"""Dijkstra's algorithm from many sources, for any set of moves and a cost on each cell.

Cells are settled in rising order of distance. A move takes its ticks times the cost of the cell
that it enters, so of all the moves into a cell that have the same ticks, the first to be tried
arrives soonest, and beats every later move with more ticks too. That move claims the cell and
queues it. No distances are compared, and a cell is queued at most once for each kind of move.

The time is linear in cells and sources, plus one heap operation in bucket_queue.py for each
distinct distance, full chunk, and move that is longer than the ring.
"""

import cython
from cython import address, cast, declare, longlong, p_int, p_uchar, pointer, sizeof, uchar, uint
from cython.cimports.gridescape.kernels.arrays.cells import NEVER
from cython.cimports.gridescape.kernels.arrays.neighbours import Neighbours, queue_up
from cython.cimports.gridescape.kernels.containers.memory import Block, Budget, count_work
from cython.cimports.gridescape.kernels.containers.prefetch import prefetch
from cython.cimports.gridescape.kernels.fields.bucket_queue import CHUNK, BucketQueue, Source
from cython.cimports.gridescape.kernels.fields.bucket_queue import add_each, sorted_sources
from cython.cimports.libc.string import memmove, memset

# Moves that take the same ticks are a tier, and tiers are numbered from the fewest ticks up.
# A byte of ground is 0 for a wall. On floor, bit k says that moves of tier k may still claim it.
UNSETTLED = declare(cython.const[uchar], 0x40)
FLOOR = declare(cython.const[uchar], 0x80)
UNTOUCHED = 0xFF

Arrays = cython.struct(ground=p_uchar, costs=p_uchar, distances=p_int)  # costs may be NULL
# Up to four moves of one tier. Spare offsets are 0, which leads to a settled cell and claims none.
Quartet = cython.struct(
    ticks=cython.int,
    tier=cython.int,
    offsets=cython.int[4],
    beside=cython.int[4][2],  # the offsets of the cells that each move needs to be floor
    has_corners=cython.bint,
    subsets=Neighbours,  # the offsets of each set of these moves
)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def settle(ground: p_uchar, cells: p_int, count: cython.int) -> cython.int:
    """Keep only the cells that were not settled before, and count them."""
    kept: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    for index in range(count):
        cell: cython.int = cells[index]
        cells[kept] = cell
        kept += ground[cell] & UNSETTLED != 0
        ground[cell] = FLOOR
    return cast(cython.int, kept)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def list_targets(
    arrays: Arrays,
    cells: p_int,
    count: cython.int,
    moves: pointer[Quartet],
    has_corners: cython.bint,
    targets: p_int,
) -> cython.int:
    """List and count the cells that these moves may claim. One may be listed more than once.

    Which those are cannot be predicted, so nothing branches on it. Claiming them in a later loop
    is quicker, as no load of the ground then waits for a store.
    """
    tier: cython.int = moves.tier
    tier_bit: uint = 1 << tier
    end: p_int = targets
    index: cython.Py_ssize_t
    move: cython.int
    for index in range(count):
        here: p_uchar = arrays.ground + cells[index]
        chosen: uint = 0
        for move in range(4):
            state: uint = here[moves.offsets[move]]
            if has_corners:
                state *= (here[moves.beside[0][move]] & here[moves.beside[1][move]]) // FLOOR
            chosen += (state & tier_bit) << move
        prefetch(arrays.distances + cells[index])  # it is written once the moves are made
        end = queue_up(address(moves.subsets), cells[index], chosen >> tier, end)
    return cast(cython.int, end - targets)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim(arrays: Arrays, targets: p_int, count: cython.int, tier: cython.int) -> cython.int:
    """Claim the targets for this tier and those with more ticks. Keep each once, and count them."""
    remaining: uint = FLOOR | UNSETTLED | (1 << tier) - 1
    kept: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    for index in range(count):
        cell: cython.int = targets[index]
        state: uint = arrays.ground[cell]
        arrays.ground[cell] = state & remaining
        targets[kept] = cell
        kept += state >> tier & 1
        if arrays.costs:
            prefetch(arrays.costs + cell)
    return cast(cython.int, kept)


@cython.cfunc
def tabulate_subsets(quartet: pointer[Quartet]) -> cython.void:
    table: pointer[Neighbours] = address(quartet.subsets)
    chosen: cython.int
    move: cython.int
    for chosen in range(16):
        for move in range(4):
            if chosen >> move & 1:
                table.offsets[chosen][table.counts[chosen]] = quartet.offsets[move]
                table.counts[chosen] += 1


@cython.cfunc
def read_quartets(motions, quartets: pointer[Quartet]) -> cython.int:
    count: cython.int = 0
    for tier, ticks in enumerate(sorted({motion.ticks for motion in motions})):
        members = [motion for motion in motions if motion.ticks == ticks]
        for first in range(0, len(members), 4):
            quartet: pointer[Quartet] = quartets + count
            memset(quartet, 0, sizeof(Quartet))
            quartet.ticks, quartet.tier = ticks, tier
            for move, motion in enumerate(members[first : first + 4]):
                quartet.offsets[move] = motion.offset
                quartet.beside[0][move], quartet.beside[1][move] = motion.beside
                quartet.has_corners |= any(motion.beside)
            tabulate_subsets(quartet)
            count += 1
    return count


def fill_field(
    field: cython.int[::1],
    open_ground: uchar[::1],
    cell_costs: uchar[::1] | None,
    motions,
    source_cells: cython.int[::1],
    source_values: cython.int[::1],
    least: longlong,
    budget: Budget,
    goal: cython.int = -1,
):
    """Write the distance of each cell reached. Stop at a cell that is too far, and return it.

    The field, the ground and the costs (or None) share a frame of walls that no motion can cross.
    Floor is UNTOUCHED, and is used up. There are at most 16 motions, in at most 3 tiers.
    `least` is the least of the sources' values. The search ends once it has written any `goal`.
    """
    arrays: Arrays = Arrays(
        ground=address(open_ground[0]), costs=cython.NULL, distances=address(field[0])
    )
    if cell_costs is not None:
        arrays.costs = address(cell_costs[0])
    quartets = declare(Quartet[8])
    quartet_count: cython.int = read_quartets(motions, quartets)
    most_ticks: cython.int = max([motion.ticks for motion in motions], default=0)
    queue: BucketQueue = BucketQueue(most_ticks * (255 if arrays.costs else 1), budget)
    if not len(source_cells):
        return None
    source_block: Block = sorted_sources(
        address(source_cells[0]), address(source_values[0]), len(source_cells), least, budget
    )
    source = cast(pointer[Source], source_block.data)
    sources_end: pointer[Source] = source + len(source_cells)
    batch = declare(cython.int[256])  # a CHUNK
    targets = declare(cython.int[1024])  # four for each of those
    count: cython.int
    index: cython.Py_ssize_t
    number: cython.int
    too_far: cython.int = -1
    with cython.nogil:
        while source < sources_end or queue.heap_size:
            if source < sources_end and (not queue.heap_size or source.rank <= queue.heap[0].rank):
                queue.rank, count = source.rank, 0
                while source < sources_end and source.rank == queue.rank and count < CHUNK:
                    batch[count] = source.cell
                    count += 1
                    source += 1
            else:
                count = queue.take(batch)
            count_work(budget, 32 + 4 * count * (1 + quartet_count))
            count = settle(arrays.ground, batch, count)
            if not count:
                continue
            distance: longlong = least + queue.rank
            if distance >= NEVER:
                too_far = batch[0]
                break
            for number in range(quartet_count):
                moves: pointer[Quartet] = quartets + number
                # Each call is compiled for its own constant.
                if moves.has_corners:
                    found: cython.int = list_targets(arrays, batch, count, moves, True, targets)
                else:
                    found = list_targets(arrays, batch, count, moves, False, targets)
                found = claim(arrays, targets, found, moves.tier)
                if arrays.costs:
                    add_each(queue, targets, found, moves.ticks, arrays.costs)
                else:
                    queue.add_all(targets, found, moves.ticks)
            for index in range(count):
                arrays.distances[batch[index]] = cast(cython.int, distance)
            if goal >= 0 and arrays.ground[goal] == FLOOR:
                break
    return too_far if too_far >= 0 else None


def unframe_field(field: cython.int[::1], used_ground: uchar[::1], frame, budget: Budget) -> None:
    """Move the map's own distances to the front of the field, with NEVER where none was written."""
    layers: cython.Py_ssize_t
    rows: cython.Py_ssize_t
    columns: cython.Py_ssize_t
    layer_stride: cython.Py_ssize_t
    row_stride: cython.Py_ssize_t
    layers, rows, columns = frame.shape
    layer_stride, row_stride, _ = frame.strides
    margin: cython.Py_ssize_t = frame.margin
    distances: p_int = address(field[0])
    ground: p_uchar = address(used_ground[0])
    end: p_int = distances
    layer: cython.Py_ssize_t
    row: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    with cython.nogil:
        for layer in range(layers):
            for row in range(rows):
                first: cython.Py_ssize_t = margin + layer * layer_stride + row * row_stride
                row_end: cython.Py_ssize_t = first + columns
                while first < row_end:  # in pieces, as one row may be the whole map
                    count: cython.Py_ssize_t = min(row_end - first, 4096)
                    for cell in range(first, first + count):
                        written: cython.int = distances[cell]
                        distances[cell] = written if ground[cell] == FLOOR else NEVER
                    memmove(end, distances + first, 4 * count)
                    first += count
                    end += count
                    count_work(budget, 1 + count // 4)
