// The baseline for crates: breadth-first search of every (player, crates), up to the goal.
//
// It reads one Sokoban board of at most 256 cells and 7 crates, in rows of one length.
// Prints the fewest moves (or -1) and the seconds taken after reading. It keeps no route.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <string>
#include <unordered_set>
#include <vector>
using namespace std;

struct State {
    uint8_t player, crates[7];  // the crates are in order
    uint64_t key() const {
        uint64_t key = player;
        for (uint8_t crate : crates) key = key << 8 | crate;
        return key;
    }
};

static int fewest_moves(const string &cells, int stride) {
    auto is_among = [&](int cell, const string &symbols) { return symbols.find(cells[cell]) != string::npos; };
    State start{};
    vector<uint8_t> plates;
    int count = 0;
    for (int cell = 0; cell < (int)cells.size(); cell++) {
        if (is_among(cell, "@+")) start.player = cell;
        if (is_among(cell, "$*")) start.crates[count++] = cell;
        if (is_among(cell, ".*+")) plates.push_back(cell);
    }
    unordered_set<uint64_t> seen{start.key()};
    vector<State> layer{start}, following;
    for (int moves = 0; !layer.empty(); moves++, layer.swap(following), following.clear())
        for (const State &state : layer) {
            if (equal(plates.begin(), plates.end(), state.crates)) return moves;
            for (int step : {-stride, stride, -1, 1}) {
                State next = state;
                next.player += step;
                if (cells[next.player] == '#') continue;
                uint8_t *end = next.crates + count, *pushed = find(next.crates, end, next.player);
                if (pushed != end) {
                    int rest = *pushed + step;
                    if (cells[rest] == '#' || find(next.crates, end, rest) != end) continue;
                    *pushed = rest;
                    sort(next.crates, end);
                }
                if (seen.insert(next.key()).second) following.push_back(next);
            }
        }
    return -1;
}

int main() {
    string cells, row;
    int stride = 0;
    while (getline(cin, row)) cells += row, stride = row.size();
    auto began = chrono::steady_clock::now();
    int moves = fewest_moves(cells, stride);
    cout << moves << ' ' << chrono::duration<double>(chrono::steady_clock::now() - began).count() << '\n';
}
