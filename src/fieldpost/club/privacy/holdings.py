"""Every kind of row that refers to a member: what the export shows, and what erasing does to it.

A test fails for any such reference that is not listed here.
"""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from fieldpost.club.members.models import Member


@dataclass(frozen=True)
class Holding:
    reference: str
    """`app.Model.field`."""
    section: str = ""
    """Its name in the export. Empty for bookkeeping, and for what is somebody else's secret."""
    shows: str = ""
    """Columns, with spaces between. `name=path` gives one the name that it is exported by."""
    goes: bool = False
    """Erasing deletes the rows. Otherwise they stay, and refer to a nameless member."""
    words: str = ""
    """Columns with the member's own words, which are taken out of rows that stay."""

    def rows(self, member: Member) -> QuerySet[Any]:
        label, _, field = self.reference.rpartition(".")
        model: type[Model] = apps.get_model(label)
        return model._default_manager.filter(**{field: member}).order_by("pk")

    @property
    def columns(self) -> dict[str, str]:
        return {one.partition("=")[0]: one.rpartition("=")[2] for one in self.shows.split()}


_ACCOUNT = (
    Holding("account.EmailAddress.user", "addresses", "email confirmed=verified", goes=True),
    Holding("members.FormerAddress.member", "former_addresses", "email", goes=True),
    Holding("members.AddressMark.member"),
    Holding("members.Office.member", "offices", "role", goes=True),
    Holding("admin.LogEntry.user", goes=True),
    Holding("api.Token.member", "tokens", "name read_only made_at used_at", goes=True),
    Holding("webhooks.Webhook.member", "webhooks", "form added_at tried_at trouble", goes=True),
    Holding("presets.Preset.member", "presets", "name options", goes=True),
    Holding(
        "defaults.Defaults.member",
        "standing_orders",
        "losses submarines interceptors asking",
        goes=True,
    ),
    Holding(
        "clocks.Absence.member", "absences", "starts_at ends_at note announced_at", words="note"
    ),
    Holding("council.Lull.member", "inactivity", "since noticed_at", goes=True),
)

_GAMES = (
    Holding("games.Game.opened_by", "games_opened", "game=number opened_at"),
    Holding(
        "games.Player.member",
        "games",
        "game edition=game__edition options=game__options kind=game__kind "
        "occasion=game__occasion stage=game__stage side powers entropy=words "
        "started_at=game__started_at ended_at=game__ended_at winner=game__winner "
        "ending=game__ending ending_note=game__ending_note nulled=game__nulled",
    ),
    Holding("games.Seat.member", "seats", "game power=name"),
    Holding("games.Move.member", "moves", "game made_at"),
    Holding(
        "games.Submission.member",
        "orders",
        "game step text undoes by_mail=by_letter received_at",
    ),
    Holding("games.Dispute.member", "disputes", "game words raised_at settled_at", words="words"),
    Holding("games.DiceChain.reserved_for", goes=True),
    Holding("rounds.Departure.member", "seats_given_up", "game seat round cause happened_at"),
    Holding("correspondence.Correspondent.member", goes=True),
    Holding("sandbox.Sandbox.owner", "sandboxes", "number=pk game origin used_at", goes=True),
    Holding("sandbox.Plan.owner", "plans", "game power round text kept_at", goes=True),
    Holding(
        "corrections.Case.proposer",
        "corrections",
        "game proposed_at summary edit reason stage",
        words="reason",
    ),
    Holding("corrections.Case.agreed", "corrections_agreed", "game summary"),
    Holding(
        "corrections.Case.objector",
        "corrections_refused",
        "game summary objection",
        words="objection",
    ),
    Holding("clocks.Claim.claimant", "forfeit_claims", "game words made_at stage", words="words"),
    Holding(
        "clocks.Answer.member", "claims_answered", "game=claim__game words given_at", words="words"
    ),
    Holding("clocks.SlowPlayWarning.sender", "slow_play_warnings", "match sent_at stage"),
    Holding("clocks.SlowPlayWarning.closed_by", "warnings_closed", "match closed_at stage"),
)

_DICE = (
    Holding("rolls.Book.members", "dice_books", "book=pk kept_for volume"),
    Holding("rolls.Book.opened_by"),
    Holding(
        "rolls.Roll.roller",
        "rolls",
        "book number source turn purpose forces orders entropy sides dice=rows rolled_at",
    ),
    Holding("rolls.Roll.copied_to", "rolls_copied", "book number"),
    Holding("rolls.Battle.attacker", "battles", "book turn place set_up_at"),
    Holding("rolls.Battle.defenders", "battles_defended", "book turn place set_up_at"),
    Holding("rolls.Battle.copied_to", "battles_copied", "book turn place set_up_at"),
    Holding("rolls.WrongAddress.member", goes=True),
)

_RESULTS = (
    Holding(
        "ladders.Entrant.member",
        "ladders",
        "ladder=ladder__name opening rating best won lost slot_open dice",
    ),
    Holding("ladders.Challenge.challenger", "challenges_made", "challenge=pk made_at"),
    Holding("ladders.Challenge.technology_by"),
    Holding(
        "ladders.Party.member",
        "challenges",
        "challenge ladder=challenge__ladder__name stage=challenge__stage agreed",
    ),
    Holding("ladders.Stars.giver", "stars_given", "match to=receiver__nickname count out_of"),
    Holding("ladders.Stars.receiver", "stars_received", "match from=giver__nickname count out_of"),
    Holding(
        "rankings.Placing.member", "placings", "edition=ranking game place out_of rating points"
    ),
    Holding(
        "tournaments.Entry.member", "tournaments", "tournament=tournament__name seed gone place"
    ),
    Holding("tournaments.Tournament.champion", "tournaments_won", "tournament=name ended_at"),
)

_TALK = (
    Holding("talk.Topic.author", "topics", "topic=pk section title"),
    Holding("talk.Topic.last_author"),
    Holding("talk.Post.author", "posts", "topic number text written_at edited_at hidden_for"),
    Holding("talk.Remark.author", "messages", "game=channel__game text written_at hidden_for"),
    Holding("talk.Reader.member", "topics_read", "topic read_up_to follows", goes=True),
    Holding("talk.Listener.member", goes=True),
)

_COUNCIL = (
    Holding(
        "council.Report.reporter",
        "reports",
        "about=member__nickname offence game words made_at outcome",
        words="words",
    ),
    Holding("council.Report.member"),
    Holding("council.Sanction.member", "sanctions", "deed reason until passed_at"),
    Holding("council.Proposal.proposer", "proposals", "topic setting value opened_at stage"),
    Holding("council.Vote.member", "votes", "proposal in_favour", goes=True),
    # What they did in office is the club's, and is in the officers' log.
    Holding("officers.Act.officer", "acts_in_office", "done_at what reason"),
    Holding("imports.Import.officer", "imports", "ladder=ladder__name made_at done_at summary"),
    Holding("council.Report.decided_by"),
    Holding("council.Sanction.officer"),
    Holding("clocks.Claim.decided_by"),
    Holding("corrections.Case.director"),
)

HOLDINGS = (*_ACCOUNT, *_GAMES, *_DICE, *_RESULTS, *_TALK, *_COUNCIL)
