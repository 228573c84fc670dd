"""A judge's output: worked out, shown, and compared with a program's."""
