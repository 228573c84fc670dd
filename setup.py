"""Compiles the kernels, and prepares the problem files.

GRIDESCAPE_CHECKED=1 builds the kernels with bounds and overflow checks.
"""

import marshal
import os
import tomllib
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

checked = os.environ.get("GRIDESCAPE_CHECKED") == "1"
build = "build/checked" if checked else "build/fast"
# The kernels index raw pointers, which Cython's own check cannot see but the sanitizers can.
checks = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if checked else []
flags = ["-O1", "-fno-wrapv", *checks] if checked else ["-O3", "-g0"]

# Every kind of build runs this file, so each gets the entries that judges/catalogue.py looks for.
# Format 4 is one that every supported Python reads.
problems = Path("src/gridescape/judges/problems")
texts = [path.read_text("utf-8") for path in sorted(problems.glob("*.toml"))]
prepared = {text: tomllib.loads(text) for text in texts}
(problems / "prepared.marshal").write_bytes(marshal.dumps(prepared, 4))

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
