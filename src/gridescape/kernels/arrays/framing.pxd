from libc.string cimport memset


cdef inline void copy_framed(
    unsigned char* cells, unsigned char* floor, Py_ssize_t height, Py_ssize_t width, int border
) noexcept nogil:
    """Copy zero and non-zero bytes as 0 and 1, with a frame of `border` around them."""
    cdef Py_ssize_t stride = width + 1, row, column
    memset(cells, border, stride)
    for row in range(height):
        cells += stride
        for column in range(width):
            cells[column] = floor[column] != 0
        cells[width] = border
        floor += width
    memset(cells + stride, border, stride)
