"""The compiled loops: buffers and integers in, buffers and integers out.

A grid is flat and framed by OUTSIDE cells, so the neighbours of a cell are at -stride, +stride, -1
and +1 and need no range check. Kernels trust their callers: the model validates everything first.
"""
