"""Dijkstra's algorithm from many sources, for any set of moves and a cost on each cell.

Cells are settled in rising order of distance. A move takes its ticks times the cost of the cell
that it enters, so of all the moves into a cell that have the same ticks, the first to be tried
arrives soonest, and beats every later move with more ticks too. That move claims the cell and
queues it. No distances are compared, and a cell is queued at most once for each kind of move.

The queue is Dial's ring of buckets, with a heap to skip the empty ones. The sources are sorted
apart from it, so their values may lie anywhere. The time is linear in cells and sources, plus one
heap operation for each distinct distance, full chunk, and move that is longer than the ring.
"""

import cython
from cython import longlong, p_int, p_uchar, uchar, uint
from cython.cimports.gridescape.kernels.binary_heap import Item, pop, push
from cython.cimports.gridescape.kernels.cells import NEVER
from cython.cimports.gridescape.kernels.memory import Block, Budget, count_work, reserve, swap
from cython.cimports.libc.string import memcpy, memmove, memset

# A byte of ground is 0 for a wall. On floor, bit k says that moves of tier k may still claim it.
UNSETTLED = cython.declare(cython.const[uchar], 0x40)
FLOOR = cython.declare(cython.const[uchar], 0x80)
UNTOUCHED = 0xFF

CHUNK = cython.declare(cython.const[cython.int], 256)  # cells that are queued and settled together
MAX_RING = cython.declare(cython.const[cython.int], 1 << 15)
DIGIT_BITS = cython.declare(cython.const[cython.int], 11)

# A rank is a distance less the least starting value, so it is never negative.
Source = cython.struct(rank=uint, cell=cython.int)
# `beside` holds the offsets of two cells that must be floor, or zeros.
Step = cython.struct(offset=cython.int, beside=cython.int[2])
# The moves that take the same ticks. Tiers are numbered from the fewest ticks up.
Tier = cython.struct(ticks=cython.int, count=cython.int, steps=Step[16])


@cython.final
@cython.cclass
class BucketQueue:
    """Cells by rank. None may be added below `rank`, which never falls.

    A bucket is stored in chunks, and the ring holds where each bucket's newest chunk ends. The
    heap holds the start of every chunk, and `~cell` for a cell that is too far on for the ring.
    """

    ring_block: Block
    pool_block: Block
    heap_block: Block
    ring: p_int
    pool: p_int
    heap: cython.pointer[Item]
    ring_mask: longlong
    pool_size: cython.Py_ssize_t
    heap_size: cython.Py_ssize_t
    spare_chunk: cython.int  # the first of a list, linked through their first entries; or -1
    rank: longlong

    def __cinit__(self, longest_move: cython.int, budget: Budget):
        size: cython.int = 1
        while size <= longest_move and size < MAX_RING:
            size *= 2
        self.ring_block = Block(budget)
        self.pool_block = Block(budget)
        self.heap_block = Block(budget)
        self.ring = cython.cast(p_int, reserve(self.ring_block, 4 * size))
        memset(self.ring, 0, 4 * size)
        self.ring_mask = size - 1
        self.spare_chunk = -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def schedule(self, rank: longlong, value: cython.int) -> cython.int:
        size: cython.Py_ssize_t = (self.heap_size + 1) * cython.sizeof(Item)
        self.heap = cython.cast(cython.pointer[Item], reserve(self.heap_block, size))
        push(self.heap, self.heap_size, rank, value)
        self.heap_size += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def open_chunk(self, rank: longlong) -> cython.int:
        start: cython.int = self.spare_chunk
        if start >= 0:
            self.spare_chunk = self.pool[start]
        else:
            start = cython.cast(cython.int, self.pool_size)
            self.pool_size += CHUNK
            self.pool = cython.cast(p_int, reserve(self.pool_block, 4 * self.pool_size))
        self.schedule(rank, start)
        return start

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add(self, cell: cython.int, delay: longlong) -> cython.int:
        rank: longlong = self.rank + delay
        if delay > self.ring_mask:
            return self.schedule(rank, ~cell)
        bucket: p_int = self.ring + (rank & self.ring_mask)
        end: cython.int = bucket[0]
        if end % CHUNK == 0:  # full, or the bucket is empty
            end = self.open_chunk(rank)
        self.pool[end] = cell
        bucket[0] = end + 1
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def take(self, cells: p_int) -> cython.int:
        """Advance to the least rank, move up to a CHUNK of its cells out, and count them."""
        self.heap_size -= 1
        least: Item = pop(self.heap, self.heap_size)
        self.rank = least.rank
        start: cython.int = cython.cast(cython.int, least.value)
        if start < 0:
            cells[0] = ~start
            return 1
        bucket: p_int = self.ring + (self.rank & self.ring_mask)
        count: cython.int = CHUNK
        if start < bucket[0] <= start + CHUNK:
            count = bucket[0] - start
            bucket[0] = 0
        memcpy(cells, self.pool + start, 4 * count)
        self.pool[start] = self.spare_chunk
        self.spare_chunk = start
        return count


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def sort_by_rank(block: Block, spare: Block, count: cython.Py_ssize_t, highest: uint) -> cython.int:
    """A radix sort of the sources in `block`, from the lowest digit up."""
    places = cython.declare(cython.Py_ssize_t[2049])
    mask: uint = (1 << DIGIT_BITS) - 1
    shift: cython.int = 0
    index: cython.Py_ssize_t
    while shift < 32 and highest >> shift:
        given = cython.cast(cython.pointer[Source], block.data)
        ordered = cython.cast(cython.pointer[Source], reserve(spare, count * cython.sizeof(Source)))
        memset(places, 0, cython.sizeof(places))
        for index in range(count):
            places[(given[index].rank >> shift & mask) + 1] += 1
        for index in range(mask):
            places[index + 1] += places[index]
        for index in range(count):
            digit: uint = given[index].rank >> shift & mask
            ordered[places[digit]] = given[index]
            places[digit] += 1
            count_work(block.budget, 4)
        swap(block, spare)
        shift += DIGIT_BITS
    return 0


@cython.cfunc
def sorted_sources(
    cells: cython.int[::1], values: cython.int[::1], least: longlong, budget: Budget
) -> Block:
    count: cython.Py_ssize_t = len(cells)
    block: Block = Block(budget)
    spare: Block = Block(budget)
    sources = cython.cast(cython.pointer[Source], reserve(block, count * cython.sizeof(Source)))
    highest: uint = 0
    index: cython.Py_ssize_t
    with cython.nogil:
        for index in range(count):
            sources[index].cell = cells[index]
            sources[index].rank = cython.cast(uint, values[index] - least)
            highest = max(highest, sources[index].rank)
            count_work(budget, 1)
        sort_by_rank(block, spare, count, highest)
    return block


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
    return cython.cast(cython.int, kept)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def claim(
    ground: p_uchar, cells: p_int, count: cython.int, step: Step, tier_bit: uint, end: p_int
) -> p_int:
    """Make one move from each cell, list at `end` the cells that it claims, and return the new end.

    Whether a move claims its cell cannot be predicted, so these loops do not branch on it.
    """
    remaining: uint = FLOOR | UNSETTLED | tier_bit - 1  # a tier with fewer ticks may yet do better
    index: cython.Py_ssize_t
    target: cython.int
    state: uint
    if step.beside[0]:
        for index in range(count):
            here: p_uchar = ground + cells[index]
            target = cells[index] + step.offset
            state = ground[target]
            is_clear: uint = (here[step.beside[0]] & here[step.beside[1]]) // FLOOR
            ground[target] = state & (remaining | is_clear - 1)
            end[0] = target
            end += is_clear & (state & tier_bit != 0)
    else:
        for index in range(count):
            target = cells[index] + step.offset
            state = ground[target]
            ground[target] = state & remaining
            end[0] = target
            end += state & tier_bit != 0
    return end


@cython.cfunc
def read_tiers(steps, tiers: cython.pointer[Tier]) -> cython.int:
    count: cython.int = 0
    for ticks in sorted({step.ticks for step in steps}):
        tier: cython.pointer[Tier] = tiers + count
        tier.ticks, tier.count = ticks, 0
        for step in steps:
            if step.ticks == ticks:
                tier.steps[tier.count].offset = step.offset
                tier.steps[tier.count].beside = step.beside
                tier.count += 1
        count += 1
    return count


def fill_field(
    field: cython.int[::1],
    open_ground: uchar[::1],
    cell_costs: uchar[::1] | None,
    steps,
    source_cells: cython.int[::1],
    source_values: cython.int[::1],
    least: longlong,
    budget: Budget,
):
    """Write the distance of each cell reached. Returns a cell whose distance is NEVER or more.

    The field, the ground and the costs (or None) share a frame of walls that no step can cross.
    Floor is UNTOUCHED, and is used up. There are at most 16 steps, with at most 3 numbers of ticks.
    `least` is the least of the sources' values.
    """
    distances: p_int = cython.address(field[0])
    ground: p_uchar = cython.address(open_ground[0])
    costs: p_uchar = cython.NULL if cell_costs is None else cython.address(cell_costs[0])
    tiers = cython.declare(Tier[3])
    tier_count: cython.int = read_tiers(steps, tiers)
    most_ticks: cython.int = tiers[tier_count - 1].ticks if tier_count else 0
    queue: BucketQueue = BucketQueue(most_ticks * (255 if costs else 1), budget)
    source_block: Block = sorted_sources(source_cells, source_values, least, budget)
    source = cython.cast(cython.pointer[Source], source_block.data)
    sources_end: cython.pointer[Source] = source + len(source_cells)
    batch_block: Block = Block(budget)
    claimed_block: Block = Block(budget)
    batch: p_int = cython.cast(p_int, reserve(batch_block, 4 * CHUNK))
    claimed: p_int = cython.cast(p_int, reserve(claimed_block, 4 * CHUNK * len(steps)))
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
            count_work(budget, 64 + 16 * count)
            count = settle(ground, batch, count)
            if not count:
                continue
            distance: longlong = least + queue.rank
            if distance >= NEVER:
                too_far = batch[0]
                break
            for index in range(count):
                distances[batch[index]] = cython.cast(cython.int, distance)
            for number in range(tier_count):
                tier: cython.pointer[Tier] = tiers + number
                end: p_int = claimed
                for index in range(tier.count):
                    end = claim(ground, batch, count, tier.steps[index], 1 << number, end)
                ticks: longlong = tier.ticks
                for index in range(end - claimed):
                    cell: cython.int = claimed[index]
                    queue.add(cell, ticks * costs[cell] if costs else ticks)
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
    distances: p_int = cython.address(field[0])
    ground: p_uchar = cython.address(used_ground[0])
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
                    count_work(budget, count)
