import json
from io import BytesIO
from zipfile import ZipFile

from django.apps import apps

from fieldpost import proof
from fieldpost.club.members.models import Member
from fieldpost.club.privacy.holdings import HOLDINGS
from fieldpost.club.rolls.models import Book
from fieldpost.dice.audit import audit
from tests.club.privacy.traces import ADDRESS, FORMER_ADDRESS, NAME, OWN


def download(browser):
    answer = browser.get("/settings/data/export.zip")
    assert "no-store" in answer["Cache-Control"]
    archive = ZipFile(BytesIO(answer.content))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def test_export_and_erasure_know_every_reference_to_a_member():
    references = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model is Member
    }
    assert sorted(holding.reference for holding in HOLDINGS) == sorted(references)
    sections = [holding.section for holding in HOLDINGS if holding.section]
    assert len(set(sections)) == len(sections)


def test_it_has_all_that_is_theirs_and_no_secret_of_anyone_elses(life, soviet, german):
    files = download(soviet)
    data, everything = json.loads(files["member.json"]), "\n".join(files.values())
    assert (data["version"], data["account"]["nickname"]) == (1, NAME)
    assert data["account"]["email"] == ADDRESS
    assert {"email": FORMER_ADDRESS} in data["former_addresses"]
    for words in (
        *("preset", "holiday", "comment", "slip", "plan", "greeting", "gift", "pact"),
        *("objection", "title", "draft", "post", "answer", "complaint", "reasons"),
        "token",
    ):
        assert f"{OWN} {words}" in everything
    assert [result["won"] for result in data["ladder_results"]] == [True, True]
    assert data["standing_orders"][0]["losses"] == "inf, art"
    assert data["rolls"][0]["purpose"] == "Karelia"
    assert f"sandboxes/sandbox-{life.sandbox.pk}.txt" in files
    assert "The deal" in files[f"allied/game-{life.allied.number}.txt"]
    proof.verify(files[f"games/game-{life.game.number}.txt"])
    proof.verify_shuffles(files[f"games/game-{life.allied.number}.txt"])
    book = Book.objects.get()
    assert len(audit(files[f"dice/book-{book.pk}.txt"]).rolls) == 2

    others = Member.objects.exclude(pk=soviet.member.pk).values_list("email", flat=True)
    chains = (life.game.dice, life.allied.game.dice, book)
    for secret in (
        *others,
        *(bytes(chain.secret).hex() for chain in chains),
        *(soviet.member.password, "chat.example", "may know", "bmb, arm", "swore"),
        soviet.member.tokens.get().digest,
        "A reply that is Panzer's",
    ):
        assert secret not in everything
    assert "OOL Germany = bmb, arm" in download(german)["member.json"]


def test_a_stranger_gets_none(client, db):
    assert client.get("/settings/data/export.zip").url.startswith("/accounts/login/")
