"""A member who has done everything, in a club that has all its stories running."""

from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import quote
from uuid import uuid4

import pytest
from django.utils import timezone

from fieldpost.club.api import tokens
from fieldpost.club.clocks import absences
from fieldpost.club.corrections import agreeing
from fieldpost.club.council import proposals, reports
from fieldpost.club.council.models import Deed, Offence
from fieldpost.club.defaults.models import Defaults
from fieldpost.club.games import reported, rulings
from fieldpost.club.games.models import Game
from fieldpost.club.imports import importing
from fieldpost.club.ladders import challenges, matches
from fieldpost.club.lobby import arranging
from fieldpost.club.members import addresses
from fieldpost.club.members.models import Role
from fieldpost.club.officers import accounts, appointing
from fieldpost.club.presets import keeping
from fieldpost.club.rolls import rolling
from fieldpost.club.rolls.models import Battle
from fieldpost.club.sandbox import planning, trying
from fieldpost.club.talk import channels, moderation, posting
from fieldpost.club.talk.models import Section
from fieldpost.club.tournaments import entering, organising
from fieldpost.club.webhooks.models import Webhook
from fieldpost.dice.book import Shape
from tests.club.council.deeds import fresh, impose
from tests.club.ladders.season import beat, begin, games_of
from tests.club.openings import ATTACK, FIGHT
from tests.club.privacy.traces import ADDRESS, FORMER_ADDRESS, FORMER_NAME, NAME, OWN, PASSWORD
from tests.club.rounds.table import Table
from tests.club.test_corrections import propose
from tests.club.tournaments.field import Cup

ARMIES = {"attackers": "60 inf, 40 arm", "defenders": "60 inf, 40 arm"}
FIRST_ROUND = {"step": 0, "answer": "Roll the first round"}


@pytest.fixture
def administrator(new_officer):
    officer = new_officer("Adjutant", Role.ADMINISTRATOR, Role.COMMANDER, Role.MODERATOR)
    return with_password(officer)


def with_password(browser):
    browser.member.set_password(PASSWORD)
    browser.member.save()
    browser.force_login(browser.member)
    return browser


@pytest.fixture
def soviet(new_member, administrator):
    """The one who is erased. They have had another nickname, and another address."""
    browser = with_password(new_member(FORMER_NAME))
    addresses.replace(browser.member, FORMER_ADDRESS)
    addresses.replace(browser.member, ADDRESS)
    impose(administrator, Deed.WARN, browser, f"{FORMER_NAME} was rude.")
    accounts.rename(administrator.member, browser.member, NAME)
    browser.member = fresh(browser)
    return browser


@pytest.fixture
def life(soviet, german, onlooker, administrator, game, arranged):
    me, rival, officer = soviet.member, german.member, administrator.member
    appointing.appoint(officer, me, Role.DIRECTOR, f"{NAME} knows the rules.")
    keeping.save(me, f"{OWN} preset", ["partisans"])
    tokens.make(me, f"{OWN} token")
    Defaults.objects.create(member=me, losses="inf, art")
    Webhook.objects.create(member=me, url=f"https://chat.example/{OWN}", form="slack")
    today = timezone.now().date()
    absences.announce(me, today + timedelta(days=3), today + timedelta(days=5), f"{OWN} holiday")

    soviet.order(game, f"Purchases: 4 inf  # {OWN} comment of {NAME}")
    german.order(game, "OOL Germany = bmb, arm  # only Panzer may know")
    soviet.order(game, ATTACK.replace("Purchases: 4 inf", "") + FIGHT)
    case = propose(game, soviet, "West Russia", f"{OWN} slip")
    agreeing.agree(case.pk, rival)
    sandbox = trying.open_sandbox(me, Game.objects.get(pk=game.pk), "1")
    planning.keep(game, me, ("UK", 1), f"Purchases: 1 inf # {OWN} plan")
    channels.say(me, game, "public", f"{OWN} greeting", uuid4())
    channels.say(rival, game, "public", f"Good luck, {NAME.upper()}!", uuid4())

    team = arranged((german,), (soviet, onlooker), started=True)
    Game.objects.filter(pk=team.pk).update(has_begun=True)
    allied = Table(german, soviet, onlooker, administrator)
    allied.all_ready()
    allied.do(soviet, text=f"# 1 I to Panzer // {OWN} gift")
    allied.do(german, text=f"# 1 I to {NAME}")
    allied.do(onlooker, text="# 1 I to Panzer // only Onlooker may know")
    private = channels.between(allied.game, me, rival).name
    channels.say(me, allied.game, private, f"{OWN} pact", uuid4())
    channels.say(rival, allied.game, private, "A reply that is Panzer's", uuid4())

    cup = Cup(3, start=False, name=f"{NAME} Cup", words=f"Ask {ADDRESS}.")
    ladder = cup.ladder
    for member in (me, rival):
        matches.join(ladder, member)
    entering.enter(cup.pk, me)
    organising.start_early(cup.pk, cup.officer)
    cup.went_on()
    beat(ladder, me, rival)
    [lost] = games_of(begin(ladder, me, rival))
    for member in (me, rival):
        arranging.report_in(lost.pk, member, bid=member.pk)
    reported.report_win(lost.pk, rival)
    reported.dispute(lost.pk, me, f"{OWN} objection")
    rulings.award(lost.pk, officer, lost.players.get(member=me).team, f"{NAME} was right.")
    challenges.make(ladder, me)

    rolling.roll(rolling.Request(me, Shape(2), others=[rival], purpose="Karelia"))
    battle = {"place": "Karelia", "key": "k", "edition": "europe", "ground": "land", "others": NAME}
    german.post("/dice/battles/new/", battle | ARMIES | {"ask_defender": "on"})
    german.post(f"{Battle.objects.get().get_absolute_url()}answer", FIRST_ROUND)

    topic = posting.start_topic(me, Section.GENERAL, f"{OWN} title", f"{OWN} draft", uuid4())
    first = posting.edit(me, topic.posts.get(), f"{OWN} post", topic.title)
    posting.reply(rival, topic, f"Write to {ADDRESS}. See /members/{quote(NAME)}/", uuid4())
    posting.reply(me, topic, f"{OWN} answer", uuid4())
    complaint = reports.make(rival, me, Offence.LANGUAGE, f"{NAME} swore.", message=first)
    reports.decide(officer, complaint.pk, Deed.WARN, f"Enough, {NAME}.")
    moderation.set_post_hidden(officer, topic.posts.last(), True, "Rude.")
    reports.make(me, rival, Offence.DISRUPTION, f"{OWN} complaint")
    proposal = proposals.propose(me, f"{OWN} proposal", f"{OWN} reasons")
    for voter in (me, rival):
        proposals.vote(proposal.pk, voter, in_favour=True)
    importing.upload(officer, ladder, [("old.csv", f"nickname,rating\n{NAME},1500\n".encode())])
    return SimpleNamespace(
        game=game, team=team, allied=allied, cup=cup, topic=topic, case=case, sandbox=sandbox
    )
