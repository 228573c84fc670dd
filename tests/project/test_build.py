"""How the kernels were built."""

import subprocess
import sys
from importlib import import_module
from pkgutil import walk_packages
from sysconfig import get_config_var

import pytest

from gridescape import kernels

KERNELS = [m.name for m in walk_packages(kernels.__path__, "gridescape.kernels.") if not m.ispkg]
FREE_THREADED = bool(get_config_var("Py_GIL_DISABLED"))


@pytest.mark.skipif(FREE_THREADED, reason="free-threaded Python has no stable ABI")
def test_every_kernel_is_built_for_the_stable_abi():
    endings = {import_module(name).__file__.rpartition(name.split(".")[-1])[2] for name in KERNELS}
    assert endings == {".pyd" if sys.platform == "win32" else ".abi3.so"}


@pytest.mark.processes
@pytest.mark.skipif(not FREE_THREADED, reason="this Python always has a GIL")
def test_no_kernel_turns_the_gil_back_on():
    script = f"import sys, {', '.join(KERNELS)}; print(sys._is_gil_enabled())"
    output = subprocess.check_output([sys.executable, "-W", "error", "-c", script], text=True)
    assert output == "False\n"
