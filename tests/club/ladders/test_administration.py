import pytest

from fieldpost import catalogue
from fieldpost.club.ladders import administration, challenges, rule_sets
from fieldpost.club.ladders.forms import SettingsForm
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.officers.models import Act
from fieldpost.refusal import Refusal
from tests.club.ladders.season import begin, enrol, games_of, ratings, refused, win


def filled(ladder, **changes):
    form = SettingsForm(None, Ladder.objects.get(pk=ladder.pk))
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return shown | {"version": ladder.rules.version} | changes


def test_a_new_club_has_a_ladder_for_each_edition(db):
    ladders = {ladder.edition: ladder for ladder in Ladder.objects.all()}
    assert ladders.keys() == catalogue.EDITIONS.keys()
    assert [name for name, ladder in ladders.items() if ladder.is_war_club] == ["revised"]
    assert (ladders["revised"].rules["options"], ladders["revised"].rules["start"]) == (
        ["ladder"],
        1000,
    )
    assert (ladders["europe"].rules["bid_for"], ladders["europe"].rules["start"]) == (
        "Allies",
        1400,
    )
    assert ladders["classic"].rules["bid_for"] == "Axis"


@pytest.mark.parametrize("edition", catalogue.EDITIONS)
@pytest.mark.parametrize("rule_set", rule_sets.RuleSet)
def test_either_rule_set_works_for_any_edition(administrator, edition, rule_set):
    added = {"name": "New", "edition": edition, "rule_set": rule_set}
    page = administrator.post("/ladders/new/", added).url
    ladder = Ladder.objects.get(name="New")
    assert administrator.post(page, filled(ladder)).status_code == 302
    assert ladder.versions.count() == 1
    assert administrator.get(f"/ladders/{ladder.slug}/rules/").status_code == 200
    match = begin(ladder, *enrol(ladder, 1, 2), low_luck=True, technology=False)
    assert len(games_of(match)) == (2 if rule_set == "war" else 1)
    for name, setting in ladder.settings.items():
        typed = rule_sets.write(setting.default)
        assert administration.check_setting(ladder, name, typed) == setting.default


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("divisor", "0", "from 1 to 1000"),
        ("divisor", "1.5", "whole number"),
        ("divisor", "9" * 5000, "whole number"),
        ("least", "16", "cannot be above"),
        ("claim_days", "3", "cannot be above"),
        ("major_from", "1530", "must be below"),
        ("bid_for", "Axis", "can be Allies"),
        ("options", "low-luck", "for the players"),
        ("options", "allies-bid-3", "for the players"),
        ("options", "no-cash-advance", "exclude each other"),
        ("options", "zeppelins", "zeppelins"),
        ("swing", "3", "no setting"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(europe, name, text, complaint):
    with pytest.raises(Refusal, match=complaint):
        administration.change_setting(europe, name, text, reason="")
    assert europe.versions.count() == 1


def test_a_change_is_a_new_version_and_is_logged(administrator, war):
    changes = filled(war, match_bonus=5, options=["ladder", "lhtr"], reason="By <demand>")
    administrator.post("/ladders/revised/settings/", changes)
    assert [rules["match_bonus"] for rules in war.versions.all()] == [3, 5]
    assert "“Points for a finished match” from 3 to 5" in Act.objects.get().what
    page = administrator.get("/ladders/revised/rules/").text
    assert "adds 5 for each" in page
    assert "By &lt;demand&gt;" in page
    assert "adds 3 for each" in administrator.get("/ladders/revised/rules/?version=1").text


def test_a_refused_form_keeps_what_was_typed_and_changes_nothing(administrator, europe):
    page = administrator.post("/ladders/europe/settings/", filled(europe, name="Elbe", least=21))
    assert all(words in page.text for words in ("cannot be above", 'value="Elbe"', 'value="21"'))
    assert not Ladder.objects.filter(name="Elbe")
    assert not Act.objects.exists()
    taken = administrator.post("/ladders/europe/settings/", filled(europe, name="revised"))
    assert "Another ladder is called" in taken.text


def test_an_old_form_does_not_undo_a_newer_change(administrator, europe):
    old = filled(europe)
    administration.change_setting(europe, "start", "1500", reason="A vote")
    assert "have changed since" in administrator.post("/ladders/europe/settings/", old).text
    assert europe.versions.last()["start"] == 1500


def test_a_closed_ladder_plays_out_its_matches_and_begins_none(administrator, europe):
    a, b = enrol(europe, 1400, 1400)
    [game] = games_of(begin(europe, a, b))
    challenges.make(europe, a, [b])
    administrator.post("/ladders/europe/close")
    assert not challenges.waiting()
    with refused("ladder-closed"):
        challenges.make(europe, a, [b])
    win(game, a)
    assert ratings(europe, a) == [1415]
    administrator.post("/ladders/europe/reopen")
    assert challenges.make(europe, a, [b]).stage == "waiting"
    assert [act.what.split()[0] for act in Act.objects.all()] == ["reopened", "closed"]


def test_only_administrators_manage_ladders(german, europe):
    for path in ("new/", "europe/settings/", "europe/close", "europe/reopen"):
        assert german.post(f"/ladders/{path}").status_code == 403
    with refused("office"):
        administration.configure(german.member, europe, "Mine", {})
    with refused("office"):
        administration.add(german.member, "Mine", "europe", rule_sets.RuleSet.WAR)
    with refused("office"):
        administration.set_closed(german.member, europe, True)
