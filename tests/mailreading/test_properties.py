import html
import textwrap
from email.message import EmailMessage

from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost.mailreading import read
from tests.mailreading.test_replies import ATTRIBUTIONS, SIGNATURES
from tools.fuzz_mail import SEEDS, check

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)

spaces = st.sampled_from(["Karelia S.S.R.", "West Russia", "SZ 12", "Eastern United States"])
stacks = st.builds("{} {}".format, st.integers(1, 20), st.sampled_from(["inf", "tanks", "Ftr"]))
units = st.lists(stacks, min_size=1, max_size=9).map(", ".join)
orders = st.one_of(
    st.builds("{} from {} to {}".format, units, spaces, spaces),
    st.builds("{} in {}".format, units, spaces),
    st.builds("Purchases: {}".format, units),
    st.builds("{}: retreat after round 2 to {}".format, spaces, spaces),
    st.builds("Subs in {} submerge if attacked by more than 2 subs".format, spaces),
    st.sampled_from(["Done", "Combat movement:", "OOL Karelia = inf, art"]),
)
turns = st.lists(orders, min_size=1, max_size=6)


@seeded
@given(
    own=turns,
    old=turns,
    attribution=st.sampled_from(ATTRIBUTIONS),
    signature=st.sampled_from(["", *SIGNATURES]),
    on_top=st.booleans(),
    form=st.sampled_from(["plain", "html", "flowed"]),
    width=st.integers(70, 78),
    charset=st.sampled_from(["utf-8", "utf-16", "gb18030"]),
    encoding=st.sampled_from(["base64", "quoted-printable"]),
)
def test_every_own_order_is_read_and_no_quoted_one(
    own, old, attribution, signature, on_top, form, width, charset, encoding
):
    joint = " \n" if form == "flowed" else "\n"
    if form == "html":
        new = html.escape("\n".join([*own, "", signature])).replace("\n", "<br>")
        intro = html.escape(attribution)
        history = f"<div>{intro}</div><blockquote>{'<br>'.join(old)}</blockquote>"
    else:
        new = "\n".join([*(joint.join(textwrap.wrap(line, width)) for line in own), "", signature])
        history = "\n".join([attribution, *(f"> {line}" for line in old)])
    gap = "<p>" if form == "html" else "\n\n"
    body = gap.join([new, history] if on_top else [history, new])
    message = EmailMessage()
    message["From"] = "Red Baron <baron@example.org>"
    message.set_content(
        body.encode(charset),
        "text",
        "html" if form == "html" else "plain",
        cte=encoding,
        params={"charset": charset, "format": form},
    )
    assert read(message.as_bytes()).text.splitlines() == own


@seeded
@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9), st.binary(max_size=9)), max_size=6),
)
def test_a_damaged_mail_is_read_or_refused(raw, damage):
    for at, lost, found in damage:
        raw = raw[:at] + found + raw[at + lost :]
    check(raw)
