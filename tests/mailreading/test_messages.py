"""Headers, encodings, attachments and limits."""

import base64
from email.message import EmailMessage

import pytest

from fieldpost.mailreading import MOST_BYTES, UnreadableMail, read

ORDERS = "Purchases: 8 inf\nDone"
HEAD = b"From: baron@example.org\r\nMessage-ID: <1@example.org>\r\n"


def with_file(body, data, kind="text/plain", name="turn.txt"):
    message = EmailMessage()
    message.set_content(body)
    message.add_attachment(b"\x89PNG\0\0", "image", "png", filename="map.png")
    message.add_attachment(data, *kind.split("/"), filename=name)
    return message.as_bytes()


def test_the_headers():
    incoming = read(
        b'From: "panzer@example.org" <Baron@example.org> (at home)\r\n'
        b"To: Club <play+1-2-abc@example.org>,\r\n\t'second@example.org'\r\n"
        b"Cc: third@example.org\r\nDelivered-To: box@example.org\r\n"
        b"Subject: =?utf-8?q?Re:_Gr=C3=BC?=\r\n =?iso-8859-1?b?32U=?= 1\r\n"
        b"Message-Id: <4@example.org>\r\nIn-Reply-To: <3@example.org> (a letter)\r\n"
        b"References: <1@example.org>\r\n <2@example.org> <3@example.org>\r\n\r\nDone\r\n"
    )
    shown = ("play+1-2-abc@example.org", "second@example.org", "third@example.org")
    assert (incoming.shown_to, incoming.addressed_to) == (shown, (*shown, "box@example.org"))
    assert (incoming.sender, incoming.subject) == ("Baron@example.org", "Re: Grüße 1")
    assert incoming.message_id == "<4@example.org>"
    assert incoming.references == ("<3@example.org>", "<2@example.org>", "<1@example.org>")


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied; owner=x",
        "Precedence: Bulk",
        "X-Autoreply: yes",
        "X-Autorespond: Away",
        "Return-Path: <>",
        "List-Id: <games.example.org>",
        "Content-Type: multipart/report; report-type=delivery-status; boundary=x",
        "From: Mail Delivery System <MAILER-DAEMON@example.org>",
        "From: MAILER-DAEMON",
        "Subject: Automatic reply: Game 1",
        "Subject: =?utf-8?q?R=C3=A9ponse_automatique?=",
    ],
)
def test_a_robot_is_known(header):
    try:
        incoming = read(f"{header}\r\n\r\nDone".encode())
    except UnreadableMail as refusal:
        incoming = refusal.incoming
    assert incoming.automatic


@pytest.mark.parametrize(
    "header",
    ["Auto-Submitted: no", "X-Auto-Response-Suppress: All", "Subject: Re: Game 1: Auto: Panzer"],
)
def test_a_person_is_not_taken_for_one(header):
    assert not read(HEAD + f"{header}\r\n\r\nDone".encode()).automatic


def test_the_digest_is_that_of_the_message_and_not_of_its_journey():
    digest = read(HEAD + b"\r\nDone\r\n").digest
    relayed = b"Received: by x\n" + HEAD + b"Content-Transfer-Encoding: base64\n\nRG9uZQ"
    assert read(relayed).digest == digest
    assert read(HEAD.replace(b"<1", b"<2") + b"\r\nDone\r\n").digest != digest
    assert read(HEAD + b"\r\nEnd phase\r\n").digest != digest


@pytest.mark.parametrize(
    ("words", "codec", "label"),
    [
        ("Grüße \u2013 €", "cp1252", "iso-8859-1"),
        ("Grüße", "cp1252", "utf-8"),
        ("Grüße", "utf-8", "iso-8859-1"),
        ("Grüße", "utf-8", "us-ascii"),
        ("Grüße", "cp1252", "unknown-8bit"),
        ("Grüße", "utf-8", "utf-16"),
        ("Grüße", "utf-16", "utf-8"),
        ("Grüße", "utf-16-be", ""),
        ("Grüße", "utf-32-le", ""),
        ("Grüße", "utf-8-sig", "windows-1252"),
        ("Grüße", "utf-7", "utf-7"),
        ("Москва", "koi8-r", "KOI8-R"),
        ("Москва", "cp1251", "windows-1251"),
        ("東京", "iso-2022-jp", "ISO-2022-JP"),
        ("東京", "cp932", "Shift_JIS"),
        ("plain", "ascii", "rot13"),
        ("plain", "ascii", "punycode"),
        ("plain", "ascii", "cp037"),
    ],
)
def test_any_charset_under_any_label(words, codec, label):
    text = f"{ORDERS} # {words}"
    head = f'Content-Type: text/plain; charset="{label}"\nContent-Transfer-Encoding: BASE64\n\n'
    assert read(head.encode() + base64.encodebytes(text.encode(codec))).text == text


def test_quoted_printable():
    raw = b"Content-Transfer-Encoding: quoted-printable\r\n\r\nOOL Kar=\r\nelia =3D inf=C2=A0art"
    assert read(raw).text == "OOL Karelia = inf\u00a0art"


@pytest.mark.parametrize("body", ["", "My turn is attached.\n\nThanks", "> Done", ORDERS])
@pytest.mark.parametrize(
    ("codec", "kind"), [("utf-8", "text/plain"), ("utf-16", "application/octet-stream")]
)
def test_orders_in_a_file(body, codec, kind):
    assert read(with_file(body, ORDERS.replace("\n", "\r\n").encode(codec), kind)).text == ORDERS


def test_check_in_the_body_goes_before_the_file():
    assert read(with_file("check\nSee attached.", ORDERS.encode())).text == f"check\n{ORDERS}"


def test_a_wish_for_a_check_is_no_covering_note():
    assert read(with_file("Please check it", ORDERS.encode())).text == f"Please check it\n{ORDERS}"


def test_a_file_without_orders_is_ignored():
    assert read(with_file(ORDERS, b"Registered in England.")).text == ORDERS


def test_a_file_that_is_not_text_cannot_stand_in_for_orders():
    with pytest.raises(UnreadableMail, match="plain text file"):
        read(with_file("", b"PK\3\4", "application/msword", "turn.doc"))


def test_text_goes_on_after_a_picture():
    parts = ["\nPurchases: 8 inf", "Content-Type: image/png\n\nxx", "\nDone"]
    body = "".join(f"--b\n{part}\n" for part in parts)
    assert read(f"Content-Type: multipart/mixed; boundary=b\n\n{body}--b--".encode()).text == ORDERS


@pytest.mark.parametrize(
    "rest",
    [
        b"\r\n" + b"x" * MOST_BYTES,
        b"\r\n" + b"Done\n" * 60_000,
        b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nDone\n" * 300,
        b"".join(
            b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(5000)
        ),
    ],
    ids=["bytes", "lines", "parts", "depth"],
)
def test_too_much_is_refused_and_its_writer_is_known(rest):
    with pytest.raises(UnreadableMail) as refused:
        read(HEAD + rest)
    assert refused.value.rule == "limit"
    assert refused.value.incoming.message_id == "<1@example.org>"
    assert refused.value.incoming.sender == "baron@example.org"
