"""Saving a file changes its content and nothing else, and a failure changes nothing."""

import os
import stat
import subprocess
import sys
from contextlib import contextmanager

import pytest

import gridescape as ge
from gridescape.formats.files import write_whole
from gridescape.judges.catalogue import PROBLEMS

if sys.platform == "win32":
    pytest.skip("these need the links, modes and pipes of POSIX", allow_module_level=True)

import resource

PICTURE = ge.draw(ge.parse("@>"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@contextmanager
def room_for(size):
    """A write past this size fails, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_a_picture_keeps_its_mode(write, tmp_path, mode):
    path = write("a.png", "old")
    path.chmod(mode)
    PICTURE.save(path)
    assert stat.S_IMODE(path.stat().st_mode) == mode
    assert contents(tmp_path) == {"a.png": PICTURE._repr_png_()}


def test_a_new_file_has_the_usual_mode(write, tmp_path):
    write_whole(tmp_path / "new", b"new")
    assert (tmp_path / "new").stat().st_mode == write("usual", "").stat().st_mode


def test_the_draft_of_a_private_file_is_never_open_to_others(write, tmp_path):
    path, modes = write("a", "old"), set()
    path.chmod(0o600)

    def watch(*_):
        modes.update((entry.name, entry.stat().st_mode & 0o777) for entry in os.scandir(tmp_path))

    mask, profiler = os.umask(0), sys.getprofile()
    sys.setprofile(watch)  # at every call
    try:
        write_whole(path, b"new")
    finally:
        sys.setprofile(profiler)
        os.umask(mask)
    assert [mode for _, mode in modes] == [0o600, 0o600]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_file_keeps_its_owner_and_group(write):
    path = write("a", "old")
    os.chown(path, 1234, 5678)
    write_whole(path, b"new")
    assert (path.stat().st_uid, path.stat().st_gid, path.read_text()) == (1234, 5678, "new")


def test_a_file_keeps_its_attributes(write):
    path = write("a", "old")
    try:
        os.setxattr(path, "user.note", b"mine")
    except (AttributeError, OSError):
        pytest.skip("this file system has no extended attributes")
    write_whole(path, b"new")
    assert (os.getxattr(path, "user.note"), path.read_text()) == (b"mine", "new")


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("content", [b"", b"new", b"longer than before"])
def test_a_link_is_written_through(write, tmp_path, link, content):
    link(write("a", "the old one"), tmp_path / "b")
    write_whole(tmp_path / "b", content)
    assert contents(tmp_path) == {"a": content, "b": content}
    assert (tmp_path / "a").samefile(tmp_path / "b")


def test_a_link_to_a_file_that_is_not_there_yet(tmp_path):
    (tmp_path / "b").symlink_to("a")
    write_whole(tmp_path / "b", b"new")
    assert (tmp_path / "b").is_symlink() and (tmp_path / "a").read_text() == "new"


def test_a_pipe_is_written_through(tmp_path):
    os.mkfifo(path := tmp_path / "a.png")
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        PICTURE.save(path)
        assert reader.read() == PICTURE._repr_png_()
    assert path.is_fifo()


def test_a_device_is_written_through(tmp_path):
    import tty

    screen, terminal = os.openpty()
    with open(screen, "rb", buffering=0) as reader, open(terminal, "rb"):
        tty.setraw(terminal)
        (tmp_path / "a").symlink_to(os.ttyname(terminal))
        write_whole(tmp_path / "a", b"new")
        assert reader.read(9) == b"new" and (tmp_path / "a").is_char_device()


@pytest.mark.processes
@pytest.mark.parametrize("is_log", [False, True])
def test_standard_output_gets_the_picture_and_loses_nothing(start, write, tmp_path, is_log):
    (link := tmp_path / "out.html").symlink_to("/dev/stdout")
    log = write("log", "earlier\n")
    with log.open("a") as file:
        stdout = file if is_log else subprocess.PIPE
        with start("solve", write("a.txt", "@>"), "--picture", link, stdout=stdout) as run:
            piped = run.communicate(timeout=60)[0]
    output = log.read_text("utf-8") + (piped or "")
    assert run.returncode == 0 and link.is_symlink()
    assert output.startswith("earlier\n") and "Moves: R\n" in output and "</html>" in output


@pytest.mark.parametrize("kind", ["absent", "plain", "linked"])
@pytest.mark.parametrize("old", [b"short", b"long" * 1000], ids=["short", "long"])
def test_a_full_disk_changes_nothing(write, tmp_path, kind, old):
    if kind != "absent":
        write("a", old)
    if kind == "linked":
        os.link(tmp_path / "a", tmp_path / "b")
    before = contents(tmp_path)
    with pytest.raises(ge.InputError, match="a: cannot be written"), room_for(1000):
        write_whole(tmp_path / "a", b"new" * 1000)
    assert contents(tmp_path) == before


def test_a_read_only_file_is_refused(write, tmp_path):
    write("a.png", "old").chmod(0o444)
    with pytest.raises(ge.InputError, match="it is read-only"):
        PICTURE.save(tmp_path / "a.png")
    assert contents(tmp_path) == {"a.png": b"old"}


@pytest.mark.parametrize("make", [os.mkdir, lambda path: os.symlink(path, path)])
def test_a_folder_or_a_loop_of_links_is_refused(tmp_path, make):
    make(path := tmp_path / "a.png")
    with pytest.raises(ge.InputError, match="cannot be written"):
        PICTURE.save(path)
    assert os.listdir(tmp_path) == ["a.png"] and not path.is_file()


@pytest.mark.parametrize("ending", [".in", ".out"])
def test_generate_does_not_write_through_a_link_to_its_problem(command, write, tmp_path, ending):
    problem = write("mine.toml", PROBLEMS["boj3055"].text)
    (tmp_path / f"mine-0-001{ending}").symlink_to(problem)
    before = contents(tmp_path)
    assert command("generate", problem, "--count", 2, "--out", tmp_path)[0] == 2
    assert contents(tmp_path) == before


@pytest.mark.processes
def test_stress_saves_beside_all_that_is_there(command, write, tmp_path, hasty):
    source = write("a.py", "print('no')")
    write("boj3055-failure-1.in", "an earlier failure")
    os.symlink(source, tmp_path / "boj3055-failure-2.png")
    os.link(source, tmp_path / "boj3055-failure-3.out")
    before = contents(tmp_path)
    assert command("stress", "boj3055", source, "--save", tmp_path)[0] == 1
    added = sorted(name for name, _ in contents(tmp_path).items() ^ before.items())
    assert added == [f"boj3055-failure-4.{ending}" for ending in ("in", "out", "png")]
