"""Starting a club: its folder, its database, and its processes."""

import errno
import gc
import multiprocessing
import os
import socket
import sys
import time
from functools import partial
from importlib import import_module
from multiprocessing.synchronize import Semaphore
from pathlib import Path
from threading import Thread
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from django.urls import reverse
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels
from servestatic import ServeStaticASGI

from fieldpost.club import processes, startup
from fieldpost.club.calculator.relay import Relay
from fieldpost.club.environment import Environment, SetupError
from fieldpost.club.folder import DataFolder
from fieldpost.club.headers import WithHeaders
from fieldpost.club.logs import WithRequestLog

MAX_CONNECTIONS = 4096
OBJECTS_A_COLLECTION = 20_000
"""With Python's own 700, every request would search its position for garbage several times."""
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(data: Path, host: str, port: int, *, demo: bool, workers: int) -> None:
    """Run the club until it is told to stop. Raises `SetupError` if it cannot start."""
    address = _free_address(host, port)
    own_host = LOOPBACK_FOR.get(address, host)
    if not os.environ.get("FIELDPOST_URL"):
        name = f"[{own_host}]" if ":" in own_host else own_host
        os.environ["FIELDPOST_URL"] = f"http://{name}:{port}"
    if door := Environment.read(os.environ).mail_in.door:
        if door.port == port:
            raise SetupError(
                f"FIELDPOST_MAIL_LISTEN must name another port than the web's, {port}."
            )
        door.open().close()

    folder = DataFolder(data)
    startup.open_club(folder)
    with folder.locked():  # against a second server that starts with this one
        call_command("collectstatic", interactive=False, verbosity=0)
    greeting = _greeting(folder, demo=demo)
    _share_memory()

    relay, begun = Relay(), multiprocessing.Semaphore(0)
    web = Granian(
        "fieldpost",
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        workers=workers,
        websockets=False,
        backpressure=MAX_CONNECTIONS,
        log_level=LogLevels.error,
        workers_kill_timeout=processes.SECONDS_TO_STOP,
        respawn_failed_workers=True,
    )
    with processes.Kept("background", partial(_background_process, relay, begun)):
        own = LOOPBACK_FOR.get(address, address), port
        Thread(target=_greet, args=(greeting, own, begun, workers + 1), daemon=True).start()
        web.serve(target_loader=partial(_web_process, relay, begun), wrap_loader=False)


def _share_memory() -> None:
    """What is loaded before the processes fork is loaded once. No connection may go with them."""
    if sys.platform == "linux":
        multiprocessing.set_start_method("fork", force=True)
    for module in (settings.ROOT_URLCONF, "fieldpost.club.asgi", "fieldpost.club.background"):
        import_module(module)
    connections.close_all()
    gc.freeze()
    gc.set_threshold(OBJECTS_A_COLLECTION)


def _free_address(host: str, port: int) -> str:
    """Try the port first: the web server would quietly share it with another of its kind."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda way: way[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is taken. Stop the program that uses it, or choose another with "
                "--port."
            ) from error
        raise SetupError(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from error
    return str(address[0])


def _greeting(folder: DataFolder, *, demo: bool) -> str:
    # Models can be imported only once Django is set up.
    from fieldpost.club.demo import set_up_demo
    from fieldpost.club.members.administrator import invitation_path

    lines = [
        f"Fieldpost is open at {settings.CLUB_URL}/",
        f"Play the computer at {settings.CLUB_URL}{reverse('computer:new')}",
        f"Its data is in {folder.path}",
    ]
    if not settings.MAIL_SERVER:
        lines.append(f"FIELDPOST_SMTP is not set, so mail goes to {folder.mail}")
    if door := settings.MAIL_DOOR:
        lines.append(
            f"It takes replies by {door.protocol.upper()} on {door.host}, port {door.port}"
        )
    if mailbox := settings.MAILBOX:
        lines.append(f"It fetches replies from {mailbox.host} every {mailbox.every} s")
    if demo:
        lines += ["", *set_up_demo()]
    if path := invitation_path():
        lines += ["", "To become the administrator, open this link. It works once:"]
        lines.append(f"  {settings.CLUB_URL}{path}")
    return "\n".join([*lines, "", "Press Ctrl-C to stop."])


def _web_process(relay: Relay, begun: Semaphore) -> Any:
    django.setup()
    from fieldpost.club.asgi import Application
    from fieldpost.club.calculator import service as odds
    from fieldpost.club.health import WithHealth

    processes.end_with_parent()
    odds.ask_through(relay)
    # Browsers ask whether a file has changed, so that an upgrade never mixes old scripts with new.
    site = ServeStaticASGI(Application(), settings.STATIC_ROOT, settings.STATIC_URL, max_age=0)
    begun.release()
    return WithRequestLog(WithHeaders(WithHealth(site)))


def _background_process(relay: Relay, begun: Semaphore) -> None:
    django.setup()
    from fieldpost.club import background

    processes.end_with_parent()
    background.work(begun.release, relay)


def _greet(greeting: str, address: tuple[str, int], begun: Semaphore, count: int) -> None:
    """Once so many processes have begun, and the port is open."""
    for _ in range(count):
        begun.acquire()
    while True:
        try:
            socket.create_connection(address).close()
        except OSError:
            time.sleep(0.02)
        else:
            print(greeting, flush=True)
            return
