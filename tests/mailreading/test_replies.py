"""Replies in the shapes that mail programs give them."""

import textwrap
from email.message import EmailMessage

import pytest

from fieldpost.mailreading import UnreadableMail, read

ORDERS = "Purchases: 8 inf\nCombat movement:\n3 inf from Archangel to West Russia\nDone"
OLD = "Germany turn 1\n2 arm from Germany to Ukraine\nDone"
QUOTED = textwrap.indent(OLD, "> ")
ORDERS_HTML, OLD_HTML = ORDERS.replace("\n", "<br>"), OLD.replace("\n", "<br>")
CLUB = "Fieldpost <club@example.org>"


def mail(plain=None, html=None, **parameters):
    message = EmailMessage()
    message["From"] = "Red Baron <baron@example.org>"
    if plain is not None:
        message.set_content(plain, params=parameters)
    if html is not None:
        (message.set_content if plain is None else message.add_alternative)(html, subtype="html")
    return message.as_bytes()


def said(*arguments, **options):
    return "\n".join(filter(None, read(mail(*arguments, **options)).text.splitlines()))


ATTRIBUTIONS = [
    f"On Mon, Mar 2, 2026 at 9:14 AM {CLUB} wrote:",
    "On Mon, Mar 2, 2026 at 9:14 AM The Fieldpost Club of Europe <\nclub@example.org> wrote:",
    f"On Monday, 2 March 2026 at 09:14:03 GMT+1, {CLUB}\nwrote:",
    "On Mon, Mar 2, 2026 at 9:14 AM The Fieldpost Club <club@example.org\n> wrote:",
    "On 02/03/2026 09:14, Fieldpost wrote:",
    f"* {CLUB} [2026-03-02 09:14]:",
    f"{CLUB} writes:",
    "Am 02.03.26 um 09:14 schrieb Fieldpost:",
    "Am Mo., 2. März 2026 um 09:14 Uhr schrieb Fieldpost <\nclub@example.org>:",
    f"Le lun. 2 mars 2026 à 09:14, {CLUB} a\nécrit\u00a0:",
    f"El lun, 2 mar 2026 a las 9:14, {CLUB} escribió:",
    f"Il giorno lun 2 mar 2026 alle ore 09:14 {CLUB}\nha scritto:",
    f"Op ma 2 mrt 2026 om 09:14 schreef {CLUB}:",
    f"пн, 2 мар. 2026\u202f\u0433. в 09:14, {CLUB}:",
    f"2026年3月2日(月) 9:14 {CLUB}:",
    f"{CLUB} 于2026年3月2日周一 09:14写道\uff1a",
]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
@pytest.mark.parametrize(
    "layout",
    [
        "{orders}\n\n{attribution}\n\n{quoted}",
        "{orders}\n{attribution}\n{quoted}",
        "{attribution}\n{quoted}\n\n{orders}",
        "{orders}\n\n{attribution}\n\n{old}",
    ],
)
def test_an_attribution_goes_with_its_quotation(layout, attribution):
    body = layout.format(orders=ORDERS, attribution=attribution, quoted=QUOTED, old=OLD)
    assert said(body) == ORDERS


@pytest.mark.parametrize(
    "divider",
    [
        f"-----Original Message-----\nFrom: {CLUB}\nSent: Monday\nSubject: Game 1",
        f"{'_' * 32}\nFrom: {CLUB}\nSent: Monday, March 2, 2026 9:14\nTo: Baron\nSubject: Game 1",
        "*From:* Fieldpost\n*Sent:* Monday\n*To:* Baron",
        "From: Fieldpost\n\nSent: Monday\n\nTo: Baron\n\nSubject: Game 1",
        f"Von: {CLUB}\nGesendet: Montag, 2. März 2026 09:14\nAn: Baron\nBetreff: Game 1",
        "De\u00a0: Fieldpost\nEnvoyé\u00a0: lundi 2 mars 2026\nÀ\u00a0: Baron\nObjet\u00a0: Game 1",
        f"Gesendet: Montag, 02. März 2026 um 09:14 Uhr\nVon: {CLUB}\nAn: Baron\nBetreff: Game 1",
        f"Saatja: {CLUB}\nSaadetud: 2. märts 2026 09:14\nAdressaat: Baron\nTeema: Game 1",
        f"-------- Original message --------From: {CLUB} Date: 3/2/26 9:14 AM To: Baron",
        "-----Ursprüngliche Nachricht-----",
        "---------- Forwarded message ---------",
        f"---- On Mon, 02 Mar 2026 09:14:03 +0100 {CLUB} wrote ----",
        "---- Fieldpost wrote ----",
    ],
)
def test_history_without_marks_runs_to_the_end(divider):
    assert said(f"{ORDERS}\n\n{divider}\n\n{OLD}") == ORDERS


def test_orders_below_one_unmarked_letter_and_its_footer():
    letter = f"-----Original Message-----\n{OLD}\n\n-- \nYou get this as a member.\n\n{ORDERS}"
    assert said(letter) == ORDERS
    with pytest.raises(UnreadableMail):
        said(f"-----Original Message-----\nAs I said\n\n{letter}")


def test_answers_between_quoted_lines_are_kept():
    body = "> Karelia?\nOOL Karelia = inf, art\n\n> > Done\n> And SZ 4?\n\nSubs in SZ 4 submerge"
    assert said(body) == "OOL Karelia = inf, art\nSubs in SZ 4 submerge"


def test_the_torn_off_end_of_a_quoted_line_is_not_played():
    long = "> The referee suggests that you write something like this to attack West"
    assert said(f"{ORDERS}\n\n{long}\nRussia next.\n> More") == ORDERS
    with pytest.raises(UnreadableMail, match="not clear whether `1 arm from"):
        said(f"{ORDERS}\n\n{long}\n1 arm from Russia to Karelia\n> More")


@pytest.mark.parametrize("body", [QUOTED, f"-----Original Message-----\n{OLD}", "-- \nRed Baron"])
def test_a_reply_that_says_nothing_is_refused(body):
    with pytest.raises(UnreadableMail, match="above the quoted letter"):
        said(body)


SIGNATURES = [
    "-- \nRed Baron\nFlying Circus Ltd, 3 High Street\nTel. 555 0100",
    "--\nA famous saying",
    "Sent from my iPhone",
    "Get Outlook for Android<https://example.org/outlook>",
    "Von meinem iPhone gesendet",
    "Envoyé de mon iPad",
    "Best regards,\nManfred",
    "Thanks!\n\nManfred\n\nSent from my phone",
    "Mit freundlichen Grüßen\nManfred",
    "Cheers, Manfred",
    "Red",
    "-Manfred",
    "This e-mail and any attachments are confidential. If you\nare not the one meant, delete it.",
]


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_signature_is_left_out_and_can_be_shown(signature):
    incoming = read(mail(f"Hi Panzer,\n\n{ORDERS}\n\n{signature}\n\n{QUOTED}"))
    assert incoming.text == ORDERS
    assert incoming.left_out.split() == f"Hi Panzer, {signature}".split()


@pytest.mark.parametrize("signature", SIGNATURES)
@pytest.mark.parametrize(
    "afterthought", ["PS: OOL Karelia = art", "East Poland\nw/8 inf f/ Ukraine", "I resign"]
)
def test_an_order_below_a_signature_is_kept(signature, afterthought):
    assert said(f"Purchases: 8 inf\n\n{signature}\n\n{afterthought}").endswith(afterthought)


@pytest.mark.parametrize("body", ["Hi, check this\nDone", "Purchases: 8 inf\nThanks. Done"])
def test_an_order_on_the_line_of_a_greeting_is_kept(body):
    assert said(body) == body


def test_a_writer_named_like_a_territory_loses_no_order():
    body = "3 inf, 1 art, 2 arm, 1 ftr, 1 bmb from Eastern United States to Western\nFrance"
    raw = f"From: Jo France <jo@example.org>\n\n{body}".encode()
    assert read(raw).text == body.replace("\n", " ")


@pytest.mark.parametrize(
    "html",
    [
        f'<div dir="ltr">{ORDERS_HTML}</div><br><div class="gmail_quote"><div class="gmail_attr">'
        f"On Mon, Mar 2, 2026 at 9:14 AM F &lt;<a>club@example.org</a>&gt; wrote:<br></div>"
        f'<blockquote class="gmail_quote" style="border-left:1px">{OLD_HTML}</blockquote></div>',
        f'<div class="gmail_quote"><blockquote>{OLD_HTML}</blockquote>{ORDERS_HTML}</div>',
        f'{ORDERS_HTML}<div class="gmail_quote">{OLD_HTML}</div>',
        f'<div>{ORDERS_HTML}</div><hr><div id="divRplyFwdMsg">Kimi</div><div>{OLD_HTML}</div>',
        "<head><style>p {margin: 0}</style><title>Re</title></head><!--[if mso]>x<![endif]-->"
        + "".join(f"<p class=MsoNormal>{line}<o:p></o:p></p>" for line in ORDERS.splitlines())
        + "<div style='border:none;border-top:solid'><p><b>From:</b> Fieldpost<br><b>Sent:</b> "
        f"Monday<br><b>To:</b> Baron</p></div><p>{OLD_HTML}</p>",
        f'{ORDERS_HTML}<br>Sent from my iPhone<blockquote type="cite">{OLD_HTML}</blockquote>',
        '<div class="moz-cite-prefix">On 02/03/2026 09:14, Fieldpost wrote:<br></div>'
        f'<blockquote type="cite"><pre>{OLD}</pre></blockquote><pre>{ORDERS}</pre>',
        f'<div>{ORDERS_HTML}</div><div class="yahoo_quoted"><div>{OLD_HTML}</div></div>',
        f'<blockquote style="margin:0 0 0 40px;border:none">{ORDERS_HTML}</blockquote>',
        f'<div style="white-space: pre-wrap">{ORDERS}</div><s>1 ftr from Russia to Karelia</s>',
        "Purchases:&nbsp;8&#32;inf<p title='a>b'>Combat <b>move</b>ment:<ol><li>3 inf from\n"
        "Archangel to West Russia</ol><table><tr><td>Done",
    ],
)
def test_an_html_reply(html):
    assert said(html=html) == ORDERS


def test_html_gives_the_line_ends_that_its_plain_twin_lost():
    assert said(ORDERS.replace("\n", ""), ORDERS_HTML) == ORDERS


def test_html_shows_a_quotation_that_its_plain_twin_does_not_mark():
    assert said(f"{ORDERS}\n{OLD}", f"{ORDERS_HTML}<blockquote>{OLD_HTML}</blockquote>") == ORDERS


@pytest.mark.parametrize(
    ("plain", "html"), [("", ORDERS_HTML), ("View this as HTML.", ORDERS_HTML), (ORDERS, "<p>Hm")]
)
def test_the_twin_that_holds_the_orders_is_read(plain, html):
    assert said(plain, html) == ORDERS


def test_flowed_lines_are_joined():
    body = "3 inf from \nArchangel to West \nRussia\n Done\n> 2 arm from \n> Germany \nEnd phase"
    assert said(body, format="flowed") == "3 inf from Archangel to West Russia\nDone\nEnd phase"
    body = "3 inf from Arch \nangel to  \nKarelia\n-- \nManfred"
    assert said(body, format="flowed", delsp="yes") == "3 inf from Archangel to Karelia"


LONG_TURN = [
    "Purchases: 4 Inf, 1 Ftr, 2 Arm, 1 Sub, 1 Trn, 1 Des, 3 Art, Total Price 84, Cash Left 0",
    "Combat movement:",
    "3 inf, 2 art, 1 arm, 2 ftr, 1 bmb from Eastern United States to Western Europe "
    "via SZ 10, SZ 9",
    "12 inf, 12 art, 11 arm, 12 ftr, 11 bmb, 1 aa, 2 tanks, 1 fighter, 1 bomber, 2 inf from Russia "
    "to West Russia",
    "2 inf, 1 art, 1 arm, 1 ftr from Ukraine S.S.R. to French West Africa",
    "East Poland",
    "w/1 arm f/ Caucasus",
    "Baltic States (held by the same two divisions that came up from Poland a turn ago)",
    "w/8 inf f/ Ukraine",
    "West Russia: retreat after round 3 to Archangel",
    "Subs in SZ 4 withdraw to SZ 3 after round 2 if attacked by more than 2 subs, otherwise ask me",
    "OOL Anglo-Egypt Sudan = infantry, artillery, armour, bomber, fighter, transport, submarine",
    "Done",
]


@pytest.mark.parametrize("width", range(68, 81))
def test_orders_that_were_wrapped_are_whole_again(width):
    wrapped = [textwrap.fill(line, width, break_on_hyphens=False) for line in LONG_TURN]
    assert said("\n".join(wrapped)).splitlines() == LONG_TURN


def test_a_wrapped_remark_is_joined_after_a_lists_number():
    first = "1) Barents Sea(sub)" + " " * 38 + "( which territory"
    text = read(mail(f"{first}\nis attacked )\nw/1 sub f/ White Sea\n")).text
    assert text.splitlines() == [f"{first} is attacked )", "w/1 sub f/ White Sea"]
