// The baselines for ice, conveyors and switches: a breadth-first search for each by itself.
//
// Usage: one_mechanic ice|conveyors|switches < MAP, which has a wall all round.
// Prints the fewest moves (or -1) and the seconds taken after reading. It keeps no route.
#include <chrono>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// A state is cell * boards + board. `move` takes one and a step, and gives the next state or -1.
template <class Move>
static int fewest_moves(const string &cells, int stride, int boards, Move move) {
    int size = cells.size(), start = cells.find('@'), exit = cells.find('>');
    vector<char> seen(size * boards);
    vector<int> layer{start * boards}, following;
    seen[layer[0]] = true;
    for (int moves = 1; !layer.empty(); moves++, layer.swap(following), following.clear())
        for (int state : layer)
            for (int step : {-stride, stride, -1, 1}) {
                int next = move(state, step);
                if (next < 0 || seen[next]) continue;
                if (next / boards == exit) return moves;
                seen[next] = true;
                following.push_back(next);
            }
    return -1;
}

static int on_ice(const string &cells, int stride) {
    return fewest_moves(cells, stride, 1, [&](int cell, int step) {
        while (cells[cell + step] != '#')
            if (cells[cell += step] != '_') break;
        return cell;
    });
}

static int on_conveyors(const string &cells, int stride) {
    int carries[128] = {};
    carries['^'] = -stride, carries['v'] = stride, carries['{'] = -1, carries['}'] = 1;
    vector<int> last_ride(cells.size());
    int ride = 0;
    return fewest_moves(cells, stride, 1, [&](int cell, int step) {
        for (ride++; step && cells[cell + step] != '#'; step = carries[cells[cell]]) {
            if (last_ride[cell += step] == ride) return -1;  // it would never end
            last_ride[cell] = ride;
        }
        return cell;
    });
}

// The switches are a to c, their gates A to C, and the gates that they shut X to Z.
static int with_switches(const string &cells, int stride) {
    return fewest_moves(cells, stride, 8, [&](int state, int step) {
        int next = state + 8 * step;
        char symbol = cells[next / 8];
        if (symbol == '.') return next;
        if (symbol >= 'a') return next ^ 1 << (symbol - 'a');
        if (symbol >= 'X') return next >> (symbol - 'X') & 1 ? -1 : next;
        if (symbol >= 'A') return next >> (symbol - 'A') & 1 ? next : -1;
        return symbol == '#' ? -1 : next;
    });
}

int main(int, char **argv) {
    string cells, row, mechanic = argv[1];
    int stride = 0;
    while (getline(cin, row)) cells += row, stride = row.size();
    auto search = mechanic == "ice" ? on_ice : mechanic == "conveyors" ? on_conveyors : with_switches;
    auto began = chrono::steady_clock::now();
    int moves = search(cells, stride);
    cout << moves << ' ' << chrono::duration<double>(chrono::steady_clock::now() - began).count() << '\n';
}
