"""The two ways in which a step can go against the rules."""


class IllegalError(Exception):
    """A move breaks a rule, whenever it is made."""


class RefusedError(IllegalError):
    """A step cannot be made. After the first of a move, that only ends the move."""
