"""The example in docs/rig.md."""

import re
from pathlib import Path


def test_the_example_in_the_rigs_page_runs():
    page = (Path(__file__).parents[2] / "docs/rig.md").read_text()
    (example,) = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(example, {})
