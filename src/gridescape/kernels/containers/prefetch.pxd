# Asks for a cache line ahead of its use. It is only a hint, so a compiler may lack it.
cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch_line(address) __builtin_prefetch(address)
    #else
    #define prefetch_line(address) ((void)(address))
    #endif
    """
    void prefetch "prefetch_line"(const void* address) noexcept nogil
