"""Compiles the kernels. GRIDESCAPE_CHECKED=1 builds them with bounds and overflow checks."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

checked = os.environ.get("GRIDESCAPE_CHECKED") == "1"
build = "build/checked" if checked else "build/fast"
# The kernels index raw pointers, which Cython's own check cannot see but the sanitizers can.
checks = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if checked else []
flags = ["-O1", "-fno-wrapv", *checks] if checked else ["-O3", "-g0"]

kernels = [
    Extension(
        f"gridescape.kernels.{source.stem}",
        [source.as_posix()],
        extra_compile_args=[] if os.name == "nt" else flags,
        extra_link_args=checks,
    )
    for source in sorted(Path("src/gridescape/kernels").glob("[a-z]*.py"))
]
setup(
    ext_modules=cythonize(
        kernels,
        build_dir=build,
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": checked,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build": {"build_base": build}, "build_ext": {"parallel": os.cpu_count()}},
)
