"""What SQLite's one lock hides: changes that are under way at the same time."""

from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.utils import timezone

from fieldpost import proof
from fieldpost.club import transactions
from fieldpost.club.clocks import jobs as clocks
from fieldpost.club.correspondence import desk
from fieldpost.club.correspondence.models import Correspondent, Receipt
from fieldpost.club.council import sanctions
from fieldpost.club.council.models import Deed
from fieldpost.club.games import play, results
from fieldpost.club.games.models import Game
from fieldpost.club.ladders import ledger, matches
from fieldpost.club.ladders.models import Ladder, Match
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.mail import circulars, delivery, outbox
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member, Role
from fieldpost.club.rolls import rolling
from fieldpost.club.rounds import jobs as deadlines
from fieldpost.club.rounds import play as rounds
from fieldpost.club.rounds.models import Sitting
from fieldpost.club.talk import channels
from fieldpost.dice.book import Shape
from tests.club.correspondence.postbox import REPLY_ADDRESS, Postbox, reply
from tests.club.ladders.season import games_of
from tests.club.letters import letters_to, write_reports
from tests.club.openings import ATTACK, FIGHT
from tests.club.processes.overlapping import overlap
from tests.club.rounds.table import Table

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]

PURCHASE = "Purchases: 8 inf"


def order(game, player, text, key=None):
    step = Game.objects.get(pk=game.pk).step
    return partial(play.submit, game.pk, player.member, text, step=step, key=key or uuid4().hex)


def test_an_order_is_played_once_and_a_link_is_used_once(new_game, soviet):
    game = new_game(["low-luck"])
    attack = order(game, soviet, ATTACK)
    first, again = overlap(attack, attack).results
    assert first == again

    race = overlap(order(game, soviet, FIGHT), order(game, soviet, FIGHT))
    assert isinstance(race.second.exception(), play.Stale)
    assert proof.verify(soviet.get(f"/games/{game.pk}/record.txt").text).rolls == 1


def test_an_order_waits_for_no_other_game_and_for_no_talk(new_game, german, soviet):
    one, other = new_game(), new_game()
    soviet.member.active_at -= timedelta(days=1)  # so that their own row is written too
    remark = partial(channels.say, soviet.member, one, "public", "Good luck", uuid4())
    for race in (
        overlap(remark, order(one, soviet, PURCHASE)),
        overlap(order(one, soviet, "Done"), order(other, soviet, PURCHASE)),
    ):
        assert not race.second_waited
        assert race.second.result().refusal is None


def test_a_report_is_filed_while_its_game_is_held_and_only_once(game, soviet):
    def hold():
        with transactions.alongside():
            results.locked(game.pk)

    def reports():
        return len(letters_to(soviet.member.email, f"Game {game.pk}"))

    def falls_due():
        rows = Correspondent.objects.filter(member=soviet.member)
        rows.update(due_at=timezone.now(), called=True)
        Letter.objects.all().delete()

    # Were it to wait, it would do so holding a row that the game's next order needs.
    falls_due()
    assert not overlap(hold, write_reports).second_waited
    assert reports() == 1

    falls_due()
    assert overlap(write_reports, write_reports).results
    assert reports() == 1


def test_both_games_of_a_match_end_at_once(german, soviet):
    ladder = Ladder.objects.get(slug="revised")
    match = matches.begin(ladder, ([german.member], [soviet.member]))
    for game in games_of(match):
        for member in game.members():
            arranging.report_in(game.pk, member)
    assert overlap(*(order(game, soviet, "Resign") for game in games_of(match))).results
    assert Match.objects.get().stage == Match.Stage.FINISHED
    assert ladder.entrants.get(member=german.member).won == 2
    assert ledger.replay(ladder) == 0


def test_a_ban_reaches_a_match_that_is_just_beginning(german, soviet, new_officer):
    ladder, judge = Ladder.objects.get(slug="revised"), new_officer("Judge", Role.ADMINISTRATOR)
    begin = partial(matches.begin, ladder, ([german.member], [soviet.member]))
    ban = partial(sanctions.impose, judge.member, soviet.member, Deed.BAN, "Loaded dice.")
    match, _ = overlap(begin, ban).results
    assert [game.nulled for game in games_of(match)] == [True, True]


def test_an_open_seat_goes_to_one(german, soviet, onlooker):
    end = seating.reserved_chain(soviet.member).end
    terms = {"edition": "revised", "options": [], "side": "Allies", "opponent": None}
    game = seating.open_game(soviet.member, chain_end=end, words="", **terms)
    race = overlap(*(partial(seating.join, game.pk, one.member, "") for one in (german, onlooker)))
    assert race.second.exception().rule == "not-waiting"
    assert game.players.count() == 2


def test_rolls_get_a_number_and_a_link_each(german, soviet):
    def roll(by, beside, key):
        request = rolling.Request(by.member, Shape(2), others=[beside.member], key=key)
        return partial(rolling.roll, request)

    opening = overlap(roll(german, soviet, "a"), roll(soviet, german, "b")).results
    later = overlap(roll(german, soviet, "c"), roll(soviet, german, "d")).results
    last, again = overlap(roll(german, soviet, "e"), roll(german, soviet, "e")).results
    rolls = [*opening, *later, last]
    assert [(one.book_id, one.number) for one in rolls] == [(last.book_id, n) for n in range(1, 6)]
    assert len({one.link for one in rolls}) == 5
    assert again == last


def test_a_round_is_evaluated_once(german, soviet, onlooker):
    table = Table(german, soviet, onlooker)
    start = table.round
    ready = [partial(rounds.send, table.number, p.member, start, ready=True) for p in table.players]
    ready[0]()
    assert overlap(*ready[1:]).results
    assert table.round == start + 1

    Sitting.objects.update(deadline=timezone.now(), due_at=timezone.now())
    assert overlap(deadlines.keep_time, deadlines.keep_time).results == [True, True]
    assert table.round == start + 2


def test_a_reminder_is_written_once(game, soviet, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=30))
    assert overlap(clocks.send_reminders, clocks.send_reminders).results == [True, True]
    assert len(letters_to(soviet.member.email, "Reminder")) == 1


def test_a_circular_is_written_once_and_a_letter_is_tried_once(game, monkeypatch):
    Letter.objects.all().delete()
    monkeypatch.setattr(circulars, "BATCH", 1)
    outbox.post_to_all(Member.objects.all(), Kind.GAMES, "lobby/mail/withdrawn.txt", {"game": game})
    assert overlap(circulars.write_next_batch, circulars.write_next_batch).results == [True, True]
    assert circulars.write_next_batch()
    written = sorted(Letter.objects.values_list("recipient", flat=True))
    assert written == sorted(member.email for member in game.members())

    tried = []

    def fail(letter):
        """So its row stays, as that of a letter on its way does."""
        tried.append(letter.recipient)
        raise OSError("The disk is full")

    monkeypatch.setattr(delivery, "_write_to_folder", fail)
    assert overlap(delivery.deliver_next, delivery.deliver_next).results == [True, True]
    assert sorted(tried) == written


def test_a_message_that_two_processes_fetch_is_played_once(settings, new_game, soviet):
    settings.REPLY_ADDRESS = REPLY_ADDRESS
    game = new_game()
    message = reply(Postbox(soviet).latest, PURCHASE, soviet.member.email)
    take = partial(desk.receive, [], message.as_bytes())
    assert overlap(take, take).results
    assert (game.submissions.count(), Receipt.objects.count()) == (1, 1)


def test_remarks_are_numbered_in_turn(game, german, soviet):
    say = [partial(channels.say, p.member, game, "public", "Well?") for p in (german, soviet)]
    said = [overlap(*(partial(one, uuid4()) for one in say)).results for _ in range(2)]
    assert [[remark.number for remark in pair] for pair in said] == [[1, 2], [3, 4]]
