"""Runs one program again and again under limits, and leaves none of its processes behind.

This is a small process of its own, for two reasons. A child's peak memory starts at its parent's,
so the parent must be small. And when its input closes, for whatever cause, it still cleans up.

Each line of input asks for one run, on the file `input` in its folder. It leaves `output` and
`errors` there, and answers with a line of JSON.
"""

import json
import os
import select
import signal
import sys
import time
from contextlib import suppress

MOST_OUTPUT = 8 << 20
_KEPT_ERRORS = 4000
_POLL_SECONDS = 0.05


def main() -> None:
    folder, seconds, megabytes, command = json.loads(sys.stdin.readline())
    if sys.platform == "linux":
        import ctypes

        # PR_SET_CHILD_SUBREAPER: orphans become our children, so even a daemon can be found.
        ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    print(flush=True)
    while os.read(0, 1):
        os.write(1, json.dumps(_run(folder, seconds, megabytes, command, woken)).encode() + b"\n")


def _run(
    folder: str, seconds: float, megabytes: float, command: list[str], woken: int
) -> dict[str, object]:
    (output, their_output), (errors, their_errors) = os.pipe(), os.pipe()
    streams = {output: bytearray(), errors: bytearray()}
    try:
        pid = os.posix_spawnp(
            command[0],
            command,
            os.environ,
            file_actions=[
                (os.POSIX_SPAWN_OPEN, 0, os.path.join(folder, "input"), os.O_RDONLY, 0),
                (os.POSIX_SPAWN_DUP2, their_output, 1),
                (os.POSIX_SPAWN_DUP2, their_errors, 2),
            ],
            setsid=True,
            setsigdef=[signal.SIGPIPE, signal.SIGXFSZ, signal.SIGINT],
        )
    except OSError as error:
        return {"unstartable": error.strerror}
    os.close(their_output)
    os.close(their_errors)
    try:
        result = _watch(pid, streams, seconds, megabytes, woken)
    finally:
        _kill_all(pid)
    for name, (pipe, content) in zip(("output", "errors"), streams.items(), strict=True):
        while (
            select.select([pipe], [], [], 0)[0]
            and len(content) <= MOST_OUTPUT
            and (rest := os.read(pipe, 1 << 16))
        ):
            content += rest
        os.close(pipe)
        with open(os.path.join(folder, name), "wb") as file:
            file.write(content if name == "output" else content[-_KEPT_ERRORS:])
    return result


def _watch(
    pid: int, streams: dict[int, bytearray], seconds: float, megabytes: float, woken: int
) -> dict[str, object]:
    began = polled = time.monotonic()
    watched = [0, woken, *streams]
    output, errors = streams.values()
    while True:
        for ready in select.select(watched, [], [], _POLL_SECONDS)[0]:
            piece = os.read(ready, 1 << 16)
            if ready == 0:
                sys.exit()
            if not piece:
                watched.remove(ready)
            elif ready in streams:
                streams[ready] += piece
        del errors[:-_KEPT_ERRORS]
        ended, status, usage = os.wait4(pid, os.WNOHANG)
        now, memory = time.monotonic(), 0
        if ended:
            memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        elif now - polled >= _POLL_SECONDS:
            polled, memory = now, sum(_descendants().values())
        if memory > megabytes * 2**20:
            return {"past": "memory"}
        if len(output) > MOST_OUTPUT:
            return {"past": "output"}
        if now - began > seconds:
            return {"past": "time"}
        if ended:
            return {"status": os.waitstatus_to_exitcode(status)}


def _descendants() -> dict[int, int]:
    """The resident bytes of each process below this one. Empty where there is no /proc."""
    children: dict[int, list[tuple[int, int]]] = {}
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else []):
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
            children.setdefault(int(fields[1]), []).append((int(name), int(fields[21])))
    found = list(children.get(os.getpid(), []))
    for pid, _ in found:
        found += children.get(pid, [])
    return {pid: pages * os.sysconf("SC_PAGE_SIZE") for pid, pages in found}


def _kill_all(group: int) -> None:
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for pid in _descendants():
                    with suppress(OSError):
                        os.kill(pid, signal.SIGKILL)


if __name__ == "__main__":
    main()
