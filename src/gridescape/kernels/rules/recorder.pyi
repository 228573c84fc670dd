from enum import IntEnum

class Happening(IntEnum):
    JUMP = ...
