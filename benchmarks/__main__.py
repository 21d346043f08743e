"""Measure every published figure: `python -m benchmarks`."""

import os
import platform
import subprocess
import sys

from benchmarks import allied, odds, page, referee
from tests.club.server import environment

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
print("| What | Measured |\n| --- | --- |")
for what, figure in (*referee.figures(), *allied.figures(), *page.figures()):
    print(f"| {what} | {figure} |", flush=True)
for name in ("ladders", "members", "clocks", "history", "imports"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], env=environment(), check=True)
print()
odds.main()
