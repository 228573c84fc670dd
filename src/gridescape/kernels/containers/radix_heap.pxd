from gridescape.kernels.containers.memory cimport Block, reserve

ctypedef struct HeapNode:
    int value
    unsigned rank
    int link  # the next entry of its bucket, or -1


cdef class RadixHeap:
    cdef Block block
    cdef HeapNode* entries
    cdef int[1024] heads
    cdef int[1024] tails
    cdef int count
    cdef int made  # entries, in the heap or free
    cdef int free  # the first of a list of entries to use again
    cdef unsigned rank  # the last that was taken
    cdef void refile(self, int bucket) noexcept nogil
    cdef void skip_to_least(self) noexcept nogil


cdef inline int bucket_of(RadixHeap heap, unsigned rank) noexcept nogil:
    cdef unsigned differs = rank ^ heap.rank
    cdef int byte = (differs > 0xFF) + (differs > 0xFFFF) + (differs > 0xFFFFFF)
    return 256 * byte + (rank >> 8 * byte & 0xFF)


cdef inline void file_entry(RadixHeap heap, int index) noexcept nogil:
    cdef int bucket = bucket_of(heap, heap.entries[index].rank)
    heap.entries[index].link = -1
    if heap.heads[bucket] < 0:
        heap.heads[bucket] = index
    else:
        heap.entries[heap.tails[bucket]].link = index
    heap.tails[bucket] = index


cdef inline int new_entry(RadixHeap heap, unsigned rank, int value) except -1 nogil:
    cdef int index = heap.free
    if index >= 0:
        heap.free = heap.entries[index].link
    else:
        index = heap.made
        heap.made += 1
        heap.entries = <HeapNode*>reserve(heap.block, heap.made * sizeof(HeapNode))
    heap.entries[index].value = value
    heap.entries[index].rank = rank
    heap.count += 1
    return index


cdef inline int enqueue(RadixHeap heap, unsigned rank, int value) except -1 nogil:
    """The rank must not be below the last that was taken."""
    file_entry(heap, new_entry(heap, rank, value))
    return 0


cdef inline int enqueue_first(RadixHeap heap, unsigned rank, int value) except -1 nogil:
    """As `enqueue`, but ahead of its equals. It keeps no tails, so a heap must not take both."""
    cdef int index = new_entry(heap, rank, value), bucket = bucket_of(heap, rank)
    heap.entries[index].link = heap.heads[bucket]
    heap.heads[bucket] = index
    return 0


cdef inline void advance(RadixHeap heap, unsigned rank) noexcept nogil:
    """Move on to a rank that passes no entry, and is the next or the first of its bucket."""
    cdef int bucket = bucket_of(heap, rank)
    heap.rank = rank
    if bucket > 0xFF:
        heap.refile(bucket)


cdef inline int take(RadixHeap heap) noexcept nogil:
    """A value of the current rank, or -1."""
    cdef int index = heap.heads[heap.rank & 0xFF]
    if index < 0:
        return -1
    heap.heads[heap.rank & 0xFF] = heap.entries[index].link
    heap.entries[index].link = heap.free
    heap.free = index
    heap.count -= 1
    return heap.entries[index].value


cdef inline int dequeue(RadixHeap heap) noexcept nogil:
    """The first value of the least rank, which becomes `heap.rank`. The heap must not be empty."""
    if heap.heads[heap.rank & 0xFF] < 0:
        heap.skip_to_least()
    return take(heap)
