"""Tries the mail reader on what no mail program would write.

python -m tools.fuzz_mail fuzz -max_total_time=120   # needs `pip install atheris`
python -m tools.fuzz_mail growth                     # how time grows as a mail doubles
"""

import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

HTML = b"Content-Type: text/html\n\n"
MIXED = b"Content-Type: multipart/mixed; boundary=b\n\n"
SEEDS = (
    b"From: Red Baron <b@example.org>\nSubject: =?utf-8?q?Re:_=C3=BC?= =?koi8-r?b?QQ==?=\n"
    b"References: <1@example.org>\n\nHi,\n3 inf from\nA to B\n\nThanks\nRed\n\n"
    b"On 2 Mar 2026, <c@example.org>\nwrote:\n> Done\n-----Original Message-----\n",
    b"Content-Type: text/plain; format=flowed; delsp=yes; charset=iso-2022-jp\n"
    b"Content-Transfer-Encoding: quoted-printable\n\ncheck=20\n x\n> y\n-- \nFrom: a\nTo: b\nCc: c",
    b"Content-Type: multipart/alternative; boundary=b\n\n--b\n\nDone\n--b\n"
    + HTML
    + b"<style>x</style><pre>Done&#32;&amp;</pre><br><blockquote type='cite'>x</blockquote>\n--b--",
    MIXED + b"--b\n\nattached\n--b\nContent-Type: text/plain; name*=utf-8''a.txt\n"
    b"Content-Transfer-Encoding: base64\n\n//5EAG8AbgBlAA==\n--b--",
)
# What begins a mail, and what is then repeated.
SHAPES = {
    "nesting": (b"", MIXED.replace(b"=b", b"=%d") + b"--%d\n"),
    "parts": (MIXED, b"--b\n\nDone\n"),
    "near boundaries": (MIXED, b"--bb\n"),
    "headers": (b"", b"To: a%d@example.org\n"),
    "folded header": (b"To: a\n", b" a\n"),
    "address": (b"From: ", b"a("),
    "parameters": (b"Content-Type: text/plain", b';a=";'),
    "encoded words": (b"Subject: ", b"=?a?q?"),
    "references": (b"References: ", b"<a"),
    "base64": (b"Content-Transfer-Encoding: base64\n\n", b"QQ=="),
    "spaces": (b"\nDone", b" "),
    "returns": (b"\nDone", b"\r" * 20),
    "empty lines": (b"\na wrote:", b" " * 19 + b"\n"),
    "attributions": (b"\n", b"On 2 Mar 2026 at 09:14 a@example.org wrote:\n"),
    "header blocks": (b"\n", b"From: somebody or other\n"),
    "signatures": (b"\n", b"Kind regards, Baron\n1 inf from A to B\n"),
    "wrapped order": (b"\n", b"1 inf from Karelia to\n"),
    "long first half": (b"\n" + b"1 inf from " * 5000 + b"\n", b"to Karelia and on and on\n"),
    "long line": (b"\n", b"1 inf from "),
    "flowed": (b"Content-Type: text/plain; format=flowed\n\n", b"one word after another \n"),
    "open tags": (HTML, b"<a "),
    "open quotes": (HTML, b'<a b="'),
    "open comments": (HTML, b"<!--"),
    "open styles": (HTML, b"<style>"),
    "tag name": (HTML, b"<a"),
    "deep tags": (HTML, b"<blockquote></i>"),
    "deep frames": (HTML, b"<div class=gmail_quote>x<div class=gmail_quote></div>"),
    "entity": (HTML + b"&#", b"1"),
}


def shaped(name: str, size: int) -> bytes:
    start, piece = SHAPES[name]
    return start + b"".join(piece.replace(b"%d", b"%d" % n) for n in range(size // len(piece)))


def check(raw: bytes) -> None:
    """Any bytes are read or refused, and what is read can be stored and put in a header."""
    from fieldpost.mailreading import UnreadableMail, read

    try:
        mail = read(raw)
        assert mail.text.strip()
    except UnreadableMail as refusal:
        mail = refusal.incoming
    head = "".join(
        [mail.sender, mail.subject, mail.message_id, *mail.addressed_to, *mail.references]
    )
    assert "\n" not in head
    assert not set(b"\0\r") & set((head + mail.text + mail.left_out).encode())


def fuzz(flags: list[str]) -> None:
    atheris = import_module("atheris")
    with atheris.instrument_imports(include=["fieldpost"]):
        import_module("fieldpost.mailreading")
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, "-timeout=10", *flags], check)
        atheris.Fuzz()


def growth() -> None:
    check(SEEDS[0])
    sizes = (60_000, 120_000, 240_000, 480_000, 960_000)
    print(f"{'CPU ms at':16}", *(f"{size // 1000:5} KB" for size in sizes))
    for name in SHAPES:
        print(f"{name:16}", *(f"{_milliseconds(shaped(name, size)):8.1f}" for size in sizes))


def _milliseconds(raw: bytes) -> float:
    start = time.process_time()
    check(raw)
    return (time.process_time() - start) * 1000


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["fuzz", *flags]:
            fuzz(flags)
        case ["growth"]:
            growth()
        case _:
            sys.exit(__doc__)
