"""Measure every published figure: `python -m benchmarks`."""

import os
import platform

from benchmarks import ladders, odds, page, referee

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}\n")
print("| What | Measured |\n| --- | --- |")
for what, figure in (*referee.figures(), *ladders.figures(), *page.figures()):
    print(f"| {what} | {figure} |")
print()
odds.main()
