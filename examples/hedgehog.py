"""A wrong solution to Baekjoon 3055, to try `gridescape stress` on. Can you see the mistake?"""

from collections import deque

height, width = map(int, input().split())
cells = {(row, column): symbol for row in range(height) for column, symbol in enumerate(input())}
queue = deque((cell, 0) for mover in "S*" for cell in cells if cells[cell] == mover)
answer = "KAKTUS"
while queue and answer == "KAKTUS":
    (row, column), minute = queue.popleft()
    for beside in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
        if cells.get(beside) == "D" and cells[row, column] == "S":
            answer = minute + 1
        elif cells.get(beside) == ".":
            cells[beside] = cells[row, column]
            queue.append((beside, minute + 1))
print(answer)
