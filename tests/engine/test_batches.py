from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context

import pytest
from games import level_of, random_game

import gridescape as ge

LARGE = ge.parse("\n".join(["@" + "." * 299, *["." * 300] * 200, "." * 299 + ">"]))
LEVELS = [LARGE if seed % 50 < 5 else level_of(random_game(seed)) for seed in range(400)]
ROUTES = list(map(ge.solve, LEVELS))


def test_on_this_machine():
    assert list(ge.solve_many(iter(LEVELS))) == ROUTES
    assert list(ge.solve_many([])) == []


def test_on_threads():
    with ThreadPoolExecutor(3) as executor:
        assert list(ge.solve_many(LEVELS, executor)) == ROUTES


@pytest.mark.processes
def test_on_processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert list(ge.solve_many(LEVELS, executor)) == ROUTES


@pytest.mark.processes
def test_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client:
        assert list(ge.solve_many(LEVELS, client.get_executor())) == ROUTES
        with pytest.raises(ge.LimitError, match="level 0"):
            list(ge.solve_many([LARGE], client.get_executor(), budget=1))


@pytest.mark.processes
def test_dropping_a_batch_on_dask_leaves_an_equal_one_running(monkeypatch):
    distributed = pytest.importorskip("distributed")
    tasks, levels, routes = [], [LARGE] * 8, [ge.solve(LARGE)] * 8
    local = dict.fromkeys(["dashboard_address", "worker_dashboard_address"], "127.0.0.1:0")
    with distributed.Client(processes=False, protocol="tcp", host="127.0.0.1", **local) as client:
        submit = client.submit

        def record(*arguments, **options):
            tasks.append(submit(*arguments, **options))
            return tasks[-1]

        monkeypatch.setattr(client, "submit", record)
        kept, dropped = (ge.solve_many(levels, client.get_executor(), in_flight=8) for _ in "12")
        assert [next(kept), next(dropped)] == routes[:2]
        dropped.close()
        assert list(kept) == routes[1:]
    # Whether a shared task is cancelled in time to do harm is a race, so look for the cause too.
    assert len({task.key for task in tasks}) == len(tasks) > 8


@pytest.mark.parametrize("threads", [False, True])
def test_an_endless_stream_is_read_only_a_little_ahead(threads):
    numbers, level = count(), ge.parse("@.>")
    with ThreadPoolExecutor(2) as executor:
        stream = (level for _ in numbers)
        routes = ge.solve_many(stream, executor if threads else None, in_flight=3)
        assert next(numbers) == 0
        assert sum(route.steps for route in islice(routes, 20_000)) == 40_000
    assert next(numbers) < 21_000


def test_levels_travel_in_chunks():
    class Counting(ThreadPoolExecutor):
        calls = 0

        def submit(self, *arguments):
            self.calls += 1
            return super().submit(*arguments)

    with Counting() as executor:
        assert len(list(ge.solve_many([ge.parse("@>")] * 10_000, executor))) == 10_000
    assert executor.calls < 100


@pytest.mark.parametrize(
    ("last", "error"),
    [
        (lambda: "@>", ge.InputError),
        (lambda: ge.parse("?"), ge.InputError),
        (lambda: LARGE, ge.LimitError),
    ],
)
def test_an_error_names_its_level_and_comes_after_the_earlier_routes(last, error):
    levels = (ge.parse("@>") if number != 70 else last() for number in range(99))
    routes = ge.solve_many(levels, budget=1000)
    assert [route.moves for route in islice(routes, 70)] == ["R"] * 70
    with pytest.raises(error, match=r"^level 70: "):
        next(routes)
