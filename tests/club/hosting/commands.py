"""The host's commands, each as a process of its own."""

import json
import subprocess
import sys
import zipfile
from textwrap import dedent

from tests.club.server import PATIENCE_SECONDS, environment, free_port


def fieldpost(*arguments, before="", **settings):
    """`before` is Python that runs first, once Django is set up. It brings about a mishap."""
    program = f"""
import gc
gc.disable()  # a good part of a short life
from fieldpost.cli import main
from fieldpost.club import startup
def enter(*arguments, enter=startup.enter, **options):
    enter(*arguments, **options)
    exec({dedent(before)!r}, {{}})
startup.enter = enter
main()
"""
    return subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)],
        env=environment(**settings),
        capture_output=True,
        text=True,
        timeout=3 * PATIENCE_SECONDS,
    )


def succeeds(*arguments, **options):
    run = fieldpost(*arguments, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout + run.stderr


def refuses(*arguments, **options):
    run = fieldpost(*arguments, **options)
    assert run.returncode == 1, run.stdout + run.stderr
    assert "Traceback" not in run.stderr, run.stderr
    return run.stdout + run.stderr


def refuses_to_serve(data, **options):
    return refuses("serve", "--data", data, "--port", free_port(), **options)


def manifest_of(backup):
    with zipfile.ZipFile(backup) as archive:
        return json.loads(archive.read("manifest.json"))


def rows_in(backup, table):
    columns = manifest_of(backup)["tables"][table]["columns"]
    with zipfile.ZipFile(backup) as archive:
        lines = archive.read(f"tables/{table}.jsonl").splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]
