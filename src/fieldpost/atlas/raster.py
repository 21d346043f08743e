"""From SVG to PNG. The renderer holds Python's lock for a second, so it gets a process of its own.

That process runs this file alone, which therefore imports nothing of Fieldpost's.
"""

import os
import signal
import subprocess
import sys

PIXELS = 3200
SMALL_HEIGHT = 1240
"""For mail: still legible, at under half the bytes and the time."""


def rendered(svg: str, *, small: bool) -> bytes:
    run = subprocess.run(
        [sys.executable, "-P", __file__, "small" if small else "large"],
        input=svg.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if run.returncode:
        raise RuntimeError(f"Drawing ended with {run.returncode}: {run.stderr.decode()[-1000:]}")
    return run.stdout


def _render(svg: str, *, small: bool) -> bytes:
    from importlib.resources import files

    import resvg_py

    # Our own font, so that a bare server draws the same picture as a desktop.
    fonts = str(files("font_caladea") / "files")
    width, height = (None, SMALL_HEIGHT) if small else (PIXELS, None)
    return resvg_py.svg_to_bytes(
        svg, width=width, height=height, skip_system_fonts=True, font_dirs=[fonts]
    )


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A server that is stopping finishes its letter.
    png = _render(sys.stdin.buffer.read().decode(), small=sys.argv[1] == "small")
    sys.stdout.buffer.write(png)
