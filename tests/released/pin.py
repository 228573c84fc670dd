"""Pins a commit as the next release. It installs that commit apart, and runs record.py on it.

    python tests/released/pin.py COMMIT

First add to `cases/` and `values.py` whatever the commit's docs show that is not yet recorded.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def pin(revision):
    name = ["git", "rev-parse", "--verify", f"{revision}^{{commit}}"]
    commit = subprocess.check_output(name, cwd=ROOT, text=True).strip()
    pinned = [path.name for path in HERE.glob("[0-9]*-*")]
    if any(name.endswith(f"-{commit[:7]}") for name in pinned):
        raise SystemExit(f"{commit[:7]} is pinned already, and its records must stay as they are")
    folder = HERE / f"{len(pinned) + 1}-{commit[:7]}"
    # PYTHONPATH could hide the release, and the order of a set shows in its pickle.
    apart = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | {"PYTHONHASHSEED": "0"}
    with tempfile.TemporaryDirectory() as scratch:
        venv.create(scratch, with_pip=True)
        python = Path(scratch, "Scripts" if os.name == "nt" else "bin", "python")
        install = [python, "-m", "pip", "install", "-q", f"git+{ROOT.as_uri()}@{commit}"]
        subprocess.run(install, env=apart, check=True)
        folder.mkdir()
        try:
            record = [python, "-m", "released.record", folder]
            subprocess.run(record, cwd=HERE.parent, env=apart, check=True)
        except BaseException:
            shutil.rmtree(folder)
            raise
    print(f"Recorded {folder.relative_to(ROOT)}")


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        raise SystemExit(__doc__)
    pin(sys.argv[1])
