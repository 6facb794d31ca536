"""The examples in docs/rig.md, run as the page says."""

import re
import subprocess
import sys
from pathlib import Path


def test_the_examples_in_the_rigs_page_pass(tmp_path):
    page = (Path(__file__).parents[2] / "docs/rig.md").read_text()
    for number, example in enumerate(re.findall(r"```python\n(.*?)```", page, re.S)):
        (tmp_path / f"test_{number}.py").write_text(example)
    command = [sys.executable, "-m", "pytest", "--basetemp", tmp_path / "scratch"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "2 passed" in done.stdout) == (0, True), done.stdout
