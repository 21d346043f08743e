"""Measure every published figure: `python -m benchmarks`."""

import os
import platform

from benchmarks import page, referee

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
print("| What | Measured |\n| --- | --- |")
for what, figure in (*referee.figures(), *page.figures()):
    print(f"| {what} | {figure} |")
