"""A club in which every route has something to act on, with awkward text and secrets planted."""

from datetime import timedelta
from types import SimpleNamespace
from uuid import uuid4

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from fieldpost.battles import Plan as BattlePlan
from fieldpost.club.api import tokens
from fieldpost.club.clocks import absences, countdown, forfeits, slow_play
from fieldpost.club.corrections import agreeing
from fieldpost.club.corrections.forms import ProposalForm
from fieldpost.club.correspondence import addresses, desk
from fieldpost.club.council import proposals, reports, sanctions
from fieldpost.club.council.models import Deed, Offence
from fieldpost.club.defaults.models import Defaults
from fieldpost.club.games import play, reported, teams
from fieldpost.club.games.models import Game
from fieldpost.club.imports import importing
from fieldpost.club.imports.plan import Plan as ImportPlan
from fieldpost.club.ladders import administration, challenges, matches
from fieldpost.club.ladders.forms import SettingsForm
from fieldpost.club.ladders.models import Ladder
from fieldpost.club.ladders.rule_sets import RuleSet
from fieldpost.club.lobby import arranging, seating
from fieldpost.club.mail import unsubscribing
from fieldpost.club.mail.circulars import write_next_batch
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.mail.models import Letter
from fieldpost.club.members.models import Member, Role
from fieldpost.club.presets import keeping
from fieldpost.club.rolls import fighting, rolling
from fieldpost.club.rounds import gathering, replacing
from fieldpost.club.rounds import play as rounds
from fieldpost.club.sandbox import planning, trying
from fieldpost.club.talk import channels, posting
from fieldpost.club.talk.models import Section
from fieldpost.club.tournaments import entering, organising
from fieldpost.club.webhooks import hooks
from fieldpost.dice.book import Shape
from tests.club.clocks.helpers import work
from tests.club.computer.playing import start
from tests.club.conftest import Browser
from tests.club.ladders.season import beat, begin, games_of
from tests.club.letters import deliver_all, write_reports
from tests.club.rounds.table import open_game
from tests.club.security.awkward import AWKWARD, SHORT, UNSEEN
from tests.club.server import PASSWORD
from tests.club.tournaments.field import Cup

OFFICERS = tuple(role.value for role in Role)
MEMBERS = ("player", "opponent", "spectator", *OFFICERS)
VIEWERS = ("stranger", "banned", *MEMBERS)
HOOKS = "https://chat.example.org"


class World:
    """`names` fills the blanks in the table of routes. `secrets` says who may see each."""

    def __init__(self, traveller):
        self.names, self.secrets, self._traveller = {}, {}, traveller
        self.letters = []
        self._people()
        self._past()
        for part in (self._games, self._allied, self._ladders, self._dice, self._talk, self._own):
            part()
        sanctions.impose(self.moderator, self.banned, Deed.BAN, AWKWARD)
        sanctions.impose(self.moderator, self.leaver, Deed.MUTE, AWKWARD, days=1)
        self.names["muted"] = self.leaver.pk
        self._write_in()
        write_reports()
        while write_next_batch():
            pass
        self.letters += Letter.objects.all()
        self.names["letter"] = self.letters[-1].pk
        # Neither matters to who may do what, and both would slow every request.
        Letter.objects.exclude(pk=self.names["letter"]).delete()
        Member.objects.update(active_at=timezone.now() + timedelta(hours=1))

    def secret(self, what, *viewers):
        self.secrets[text := f"secret-{what}"] = viewers
        return text

    def _people(self):
        self.sessions, self.tokens, password = {}, {}, make_password(PASSWORD)
        for name in (*VIEWERS[1:], "partner"):
            browser = Browser(f"O'{name}")
            member = browser.member
            member.password, member.uses_dice_server = password, True
            member.save()
            browser.force_login(member)
            EmailAddress.objects.create(
                user=member, email=member.email, primary=True, verified=True
            )
            if name in OFFICERS:
                member.offices.create(role=name)
            setattr(self, name, Member.objects.get(pk=member.pk))
            self.sessions[name] = browser.cookies[settings.SESSION_COOKIE_NAME].value
            self.tokens[name] = tokens.make(member, SHORT)
            self.secrets[self.tokens[name]] = ()
            self.names |= {name: member.pk, f"{name}_email": member.email}
            self.secrets[member.email] = (name, "administrator")
        del self.secrets[self.partner.email], self.sessions["partner"]
        self.leaver = Browser("Leaver").member
        Member.objects.create(nickname="Veteran", password=make_password(None))
        for secret in (password, settings.SECRET_KEY, settings.SIGNING_KEY.hex()):
            self.secrets[secret] = ()

    def _arrange(self, kind, first=(), second=(), **terms):
        """The player has the Allies, and so the first move."""
        sides = [self.opponent, *second], [self.player, *first]
        usual = {"edition": "revised", "options": [], "occasion": "", "occasion_link": ""}
        game = arranging.arrange(sides, kind=kind, **usual | terms)
        for member in game.members() if game.stage == "waiting" and not game.bid_for else ():
            game = arranging.report_in(game.number, member, words=AWKWARD)
        return game

    def _submit(self, game, member, text):
        game.refresh_from_db()
        play.submit(game.number, member, text, step=game.step, key=uuid4().hex)
        game.refresh_from_db()

    def _past(self):
        """What takes days: the opponent falls silent in two matches, and in two games."""
        war, europe = (Ladder.objects.get(slug=slug) for slug in ("revised", "europe"))
        silent = [begin(war, self.player, self.opponent) for _ in range(2)]
        silent += [begin(europe, self.player, self.opponent) for _ in range(2)]
        for game in (game for match in silent for game in games_of(match)):
            for member, bid in zip(game.members(), (9, 11), strict=True):
                if game.stage == "waiting":
                    game = arranging.report_in(
                        game.number, member, bid=bid if game.bid_for else None
                    )
            if not game.side(game.player(self.opponent).team).is_awaited:
                reported.announce_move(game.number, self.player)
        self._wait(10)
        warning = slow_play.warn(silent[0].pk, self.player)
        self._wait(4)
        link = countdown.clearing_path(warning, self.opponent)
        self._wait(4)
        words = (
            f"{self.secret('claim', 'player', 'opponent', 'commander', 'administrator')} {AWKWARD}"
        )
        self.names |= {
            "warning": warning.pk,
            "warning_link": link,
            "slow_match": silent[1].pk,
            "claim": forfeits.claim(games_of(silent[2])[0].number, self.player, words).pk,
            "silent_game": games_of(silent[3])[0].number,
        }

    def _wait(self, days):
        self._traveller.shift(timedelta(days))
        work()
        self.letters += Letter.objects.all()
        deliver_all()

    def _games(self):
        game = self.game = self._arrange(Game.Kind.REFEREED, [self.partner], occasion=SHORT)
        for power in ("USSR", "UK", "USA"):
            teams.divide(game.number, self.player, {power: [self.player]})
        self._submit(game, self.player, f"Purchases: 1 inf # {AWKWARD}")
        teams.concede(game.number, self.player)
        planning.keep(
            game,
            self.player,
            ("USSR", 1),
            f"# {self.secret('plan', 'player')} {AWKWARD}\nUSSR turn 1\n"
            "Non-combat moves: 1 inf from Russia to Archangel",
        )
        box = trying.open_sandbox(self.player, game, "now")
        trying.change(
            box,
            trying.orders("Non-combat moves: 1 inf from Russia to Archangel"),
            step=box.step,
            key="first",
        )
        edit = ProposalForm({"edit": "Cash: USSR 30", "reason": AWKWARD}, editing=True)
        assert edit.is_valid()
        other = self._arrange(Game.Kind.REFEREED)
        cases = [
            agreeing.propose(other.number, self.player, edit.correction(), AWKWARD, step=other.step)
        ]
        agreeing.refer(cases[0].pk, self.player)
        cases.append(
            agreeing.propose(other.number, self.player, edit.correction(), AWKWARD, step=other.step)
        )
        third = self._arrange(Game.Kind.REFEREED)
        case = agreeing.propose(
            third.number, self.player, edit.correction(), AWKWARD, step=third.step
        )
        self.names |= {"referable": third.number, "open_case": case.pk}
        disputed, won = (self._arrange(Game.Kind.REPORTED) for _ in range(2))
        for one in (disputed, won):
            reported.report_win(one.number, self.opponent)
        reported.dispute(
            disputed.number,
            self.player,
            f"{self.secret('dispute', 'player', 'commander', 'director')} {AWKWARD}",
        )
        self.elsewhere = self._arrange(Game.Kind.REPORTED)
        self.names |= {
            "game": game.number,
            "step": game.step,
            "entry": 1,
            "plan": planning.offer(game, self.player).version,
            "box": box.pk,
            "box_step": box.step,
            "corrected": other.number,
            "corrected_step": other.step,
            "referred": cases[0].pk,
            "case": cases[1].pk,
            "edit_mark": edit.preview_mark(game.step),
            "disputed": disputed.number,
            "won": won.number,
            "elsewhere": self.elsewhere.number,
            "invitation": self._open(self.opponent).number,
            "open_game": self._open(None).number,
            "watched": start(SimpleNamespace(member=self.player), []).number,
        }
        self.secrets[bytes(game.dice.secret).hex()] = ()
        self.secrets[addresses.address_of(game, self.player)] = ("player",)

    def _open(self, opponent):
        return seating.open_game(
            self.player,
            edition="revised",
            options=[],
            side="Axis",
            opponent=opponent,
            chain_end=seating.reserved_chain(self.player).end,
            words=self.secret("share", "player"),
        )

    def _allied(self):
        host, guests = SimpleNamespace(member=self.player), (self.opponent, self.partner)
        waiting, game, short = (
            open_game(host, 5),
            open_game(host, words=AWKWARD),
            open_game(host, 4),
        )
        for one in (waiting, game, short):
            for guest in guests:
                gathering.join(one.number, guest, AWKWARD)
        gathering.join(short.number, self.leaver)
        orders = f"# {self.secret('orders', 'player')} {AWKWARD}"
        rounds.send(game.number, self.player, 0, text=orders)
        pair = channels.between(game, self.player, self.opponent).name
        channels.say(
            self.opponent,
            game,
            pair,
            f"{self.secret('pact', 'player', 'opponent')} {AWKWARD}",
            uuid4(),
        )
        seat = Game.objects.get(pk=short.pk).player(self.leaver).side
        replacing.resign(short.number, self.leaver)
        self.names |= {"table": waiting.number, "allied": game.number, "pair": pair}
        self.names |= {"short": short.number, "seat": seat}

    def _ladders(self):
        ladder = administration.add(
            self.administrator, name=SHORT, edition="europe", rule_set=RuleSet.MEMBERS
        )
        closed = administration.add(
            self.administrator, name="Closed", edition="europe", rule_set=RuleSet.MEMBERS
        )
        administration.set_closed(self.administrator, closed, True, reason=AWKWARD)
        war = Ladder.objects.get(slug="revised")
        members = (
            f'nickname,rating\nOld Hand,1500\nRookie,"{SHORT.replace(chr(34), chr(34) * 2)}"\n'
        )
        faulty = importing.upload(self.administrator, ladder, [(f"{SHORT}.csv", members.encode())])
        draft = importing.upload(
            self.commander,
            ladder,
            [("old.csv", b"nickname,email,rating\nOld Hand,old@example.org,1500\n")],
        )
        own = f"nickname,email,rating\n{self.commander},{self.commander.email},1500\n".encode()
        own = importing.upload(
            self.commander, Ladder.objects.get(slug="classic"), [("own.csv", own)]
        )
        rules = {
            field.name: field.value()
            for field in SettingsForm(None, ladder)
            if field.value() is not None
        }
        terms = {"format": "knockout", "kind": "reported", "rated": False, "most_entrants": 16}
        terms |= {"words": AWKWARD, "ladder": ladder, "closes_at": timezone.now() + timedelta(1)}
        entry, running = (
            organising.announce(self.commander, name=f"{SHORT}{n}", **terms) for n in "12"
        )
        for member in (self.player, self.opponent, self.partner, self.banned):
            for tournament in (entry, running):
                entering.enter(tournament.pk, member)
        entering.enter(entry.pk, self.leaver)
        organising.start_early(running.pk, self.commander)
        stalled = Cup(4)
        stalled.stall(1, 4)
        self.names |= {
            "ladder": ladder.slug,
            "closed": closed.slug,
            "challenge": challenges.make(ladder, self.player, [self.opponent]).pk,
            "match": beat(war, self.player, self.opponent).pk,
            "import": draft.pk,
            "own_import": own.pk,
            "rules": rules | {"version": ladder.rules.version},
            "faulty": faulty.pk,
            "fingerprint": ImportPlan(draft).fingerprint,
            "entry_cup": entry.pk,
            "cup": running.pk,
            "stalled": stalled.pk,
            "pairing": stalled.pairing(1, 4).pk,
            "ladder_pk": ladder.pk,
            "tomorrow": f"{timezone.now() + timedelta(1):%Y-%m-%d}",
        }
        matches.join(ladder, self.opponent)

    def _dice(self):
        words = {"turn": SHORT, "entropy": AWKWARD, "game": self.elsewhere.number}
        roll = rolling.roll(
            rolling.Request(self.player, Shape(2, 4), purpose=AWKWARD, forces=AWKWARD, **words)
        )
        plan = BattlePlan("revised", "9 inf", "9 inf")
        battle = fighting.set_up(fighting.Order(self.player, plan, SHORT, "first", **words))
        self.names |= {"book": roll.book_id, "roll": roll.number, "battle": battle.pk}
        self.names["answer"] = fighting.bout_of(battle).ask().answers[0].words
        self.secrets[bytes(roll.book.secret).hex()] = ()

    def _talk(self):
        topic = posting.start_topic(self.player, Section.GENERAL, AWKWARD, AWKWARD, uuid4())
        posting.reply(self.partner, topic, AWKWARD, uuid4())
        channels.say(self.partner, self.game, "public", AWKWARD, uuid4())
        channels.say(
            self.partner, self.game, "team", f"{self.secret('team', 'player')} {AWKWARD}", uuid4()
        )
        told = self.secret("report", "player", "moderator", "administrator")
        report = reports.make(self.player, self.opponent, Offence.HARASSMENT, f"{told} {AWKWARD}")
        self.names |= {
            "topic": topic.pk,
            "post": topic.posts.get(number=1).pk,
            "reply": topic.posts.get(number=2).pk,
            "report": report.pk,
            "proposal": proposals.propose(self.player, AWKWARD, AWKWARD).pk,
        }

    def _own(self):
        player, today = self.player, timezone.localdate()
        Defaults.objects.create(member=player, losses="art, inf")
        hooks.add(player, f"{HOOKS}/{self.secret('hook')}", "slack")
        new = EmailAddress.objects.create(user=self.partner, email="new@example.org")
        key = (
            f"{user_pk_to_url_str(self.partner)}-{default_token_generator.make_token(self.partner)}"
        )
        self.names |= {
            "token": player.tokens.get().pk,
            "preset": keeping.save(player, SHORT, ["partisans"]).pk,
            "absence": absences.announce(
                player, today + timedelta(20), today + timedelta(21), AWKWARD
            ).pk,
            "unsubscribe": unsubscribing.path(self.partner, Kind.TALK),
            "confirmation": EmailConfirmationHMAC(new).key,
            "reset": key,
            "address": new.pk,
            "group": Group.objects.create(name="Unused").pk,
            "member_type": ContentType.objects.get_for_model(Member).pk,
        }

    def _write_in(self):
        """The club's answers quote what it did not understand."""
        for number in (self.names["corrected"], self.names["allied"]):
            address = addresses.address_of(Game.objects.get(pk=number), self.opponent)
            for place, text in enumerate(("Help", f"Purchases: {AWKWARD}{UNSEEN}")):
                head = (
                    f"Message-ID: <{place}@x>\r\nSubject: =?utf-8?q?x=0D=0ABcc:_spy@example.org?="
                )
                desk.receive([address], f"{head}\r\n\r\n{text}".encode())

    def of(self, viewer):
        """The blanks that depend on who asks."""
        member = getattr(self, viewer, self.player)
        return {"chain": seating.reserved_chain(member).end}
