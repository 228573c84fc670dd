// The baseline for breaks: breadth-first search of every (cell, breaks used), up to the goal.
//
// Usage: breaks HEIGHT WIDTH START_ROW START_COLUMN GOAL_ROW GOAL_COLUMN BREAKS < CELLS
// CELLS has a byte for each cell, 0 for a wall and 1 for floor.
// Prints the fewest moves (or -1) and the seconds taken after reading. It keeps no route.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>
using namespace std;

enum : char { WALL, FLOOR, OUTSIDE };

static int fewest_moves(const vector<char> &grid, int stride, int start, int goal, int breaks) {
    struct State { int cell, used; };
    vector<bool> seen(grid.size() * (breaks + 1));
    vector<State> layer{{start, 0}}, following;
    seen[start] = true;
    for (int tick = 1; !layer.empty(); tick++, layer.swap(following), following.clear())
        for (State state : layer)
            for (int step : {-stride, stride, -1, 1}) {
                int next = state.cell + step, used = state.used + (grid[next] == WALL);
                if (grid[next] == OUTSIDE || used > breaks) continue;
                if (next == goal) return tick;
                size_t index = used * grid.size() + next;
                if (seen[index]) continue;
                seen[index] = true;
                following.push_back({next, used});
            }
    return -1;
}

int main(int, char **argv) {
    int height = stoi(argv[1]), width = stoi(argv[2]), stride = width + 1;
    vector<char> cells(height * width);
    if (fread(cells.data(), 1, cells.size(), stdin) != cells.size()) return 1;
    auto began = chrono::steady_clock::now();
    vector<char> grid((height + 2) * stride, OUTSIDE);
    for (int row = 0; row < height; row++)
        copy_n(&cells[row * width], width, &grid[(row + 1) * stride]);
    auto cell_at = [&](int word) { return (stoi(argv[word]) + 1) * stride + stoi(argv[word + 1]); };
    int moves = fewest_moves(grid, stride, cell_at(3), cell_at(5), stoi(argv[7]));
    printf("%d %f\n", moves, chrono::duration<double>(chrono::steady_clock::now() - began).count());
}
