WALL: int
FLOOR: int
OUTSIDE: int
EXIT: int
FIRST_ONE_WAY: int
FIRST_HAZARD: int
FIRST_KEY: int
FIRST_DOOR: int
CODE_COUNT: int
OPEN: int
GOAL: int
KEY: int
DOOR: int
BARRED: int
NEVER: int
HORIZON: int

def frame(walkable: memoryview, height: int, width: int, exits: bytes) -> bytes: ...
def plain_ground(walkable: memoryview, height: int, width: int) -> bytearray: ...
def place(walkable: memoryview, height: int, width: int, positions: bytes) -> bytes: ...
def unframe(values: bytearray, height: int, width: int) -> None: ...
def census(grid: bytes, stride: int) -> tuple[dict[int, int], tuple[int, int, int, int]]: ...
def survey(grid: bytes, stride: int, traits_by_code: bytes, edge_is_goal: bool) -> bytearray: ...
def locate(grid: bytes, code: int, count: int) -> bytearray: ...
