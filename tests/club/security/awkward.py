"""Text that would do something if it were taken for anything but text, and how to tell."""

import csv
import re

from tests.club.letters import html_of, text_of

SHORT = "=\"'><x-y onx=1>{{1234|add:4321}}"
AWKWARD = f"{SHORT} </textarea></title></script><x-y> ]]> &amp; %s {{0}} javascript:x"
BREAKS = "\r\nBcc: spy@example.org\r\n\r\n"
UNSEEN = "\N{RIGHT-TO-LEFT OVERRIDE}\N{FIRST STRONG ISOLATE}\x1b[2J"
CONTROLS = re.compile("[\x1b\u202a-\u202e\u2066-\u2069]")


def faults_in_text(text):
    return ["template"] * (">5555" in text or "&gt;5555" in text) + CONTROLS.findall(text)


def faults_in_markup(text, *, is_letter=False):
    """Also whatever the content security policy would block. A parser would be too slow."""
    names = "on[a-z]+=|href=.javascript" + ("" if is_letter else "|style=")
    tags = r'<x-y|<style|<script(?![^>]*(?:src=|"application/json"))'
    in_a_tag = rf'<[a-z][\w-]*+(?:\s++(?!{names})[\w:-]++(?:="[^"]*+")?)*+\s++(?:{names})'
    return sorted(set(re.findall(f"{tags}|{in_a_tag}", text))) + faults_in_text(text)


def faults_in_csv(text):
    cells = (cell for row in csv.reader(text.splitlines()) for cell in row)
    return [cell for cell in cells if cell.lstrip().startswith(("=", "+", "@", "-"))]


def faults_in_letter(message, recipient):
    faults = [name for name in ("Bcc", "Cc") if name in message] + list(message.defects)
    faults += ["To"] * ([one.addr_spec for one in message["To"].addresses] != [recipient])
    faults += faults_in_text(message["Subject"] + text_of(message))
    return faults + faults_in_markup(html_of(message), is_letter=True)
