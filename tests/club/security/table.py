"""Who may do what, at every route. Whoever is not named is refused, and changes nothing.

`{blanks}` are filled from `world.World.names`. The player opened or owns what a row acts on.
"""

from dataclasses import dataclass, field, replace

from tests.club.security.awkward import AWKWARD, SHORT
from tests.club.security.world import HOOKS, MEMBERS, OFFICERS, VIEWERS
from tests.club.server import PASSWORD

ANYONE = VIEWERS
SIGNED_OUT = ("stranger", "banned")
NOBODY = ()
PLAYER, OPPONENT, PLAYERS = ("player",), ("opponent",), ("player", "opponent")
ONLOOKERS = ("spectator", *OFFICERS)
NOT_THE_PLAYER = ("opponent", *ONLOOKERS)
ADMINISTRATOR, COMMANDER, DIRECTOR = ("administrator",), ("commander",), ("director",)
MODERATORS = ("moderator", "administrator")
ORGANISERS = ("commander", "administrator")
MAY_LEAVE = tuple(member for member in MEMBERS if member != "administrator")
"""The only administrator must first appoint another."""


@dataclass(frozen=True)
class Row:
    path: str
    get: tuple[str, ...] | None = None
    """Who is shown it. None where a GET is not what the row is for."""
    post: tuple[str, ...] | None = None
    """Whose POST changes something, or with `only_asks` is answered."""
    sent: dict = field(default_factory=dict)
    is_json: bool = False
    only_asks: bool = False
    needs_csrf: bool = True
    by_token: bool = False
    """Each viewer sends their token, and their session too, which must count for nothing."""
    spared: tuple[str, ...] = ()
    """Whose POST is not tried, because it takes seconds."""
    leads_on: bool = False
    """Those who may GET it are sent to another page."""


def page(path, who=ANYONE, **more):
    return Row(path, who, **more)


def onward(path, who=ANYONE):
    return Row(path, who, leads_on=True)


def form(path, who, /, *, shown=None, **sent):
    return Row(path, who if shown is None else shown, who, sent)


def action(path, who, /, **sent):
    return Row(path, None, who, sent)


def call(path, who, /, *, only_asks=False, **sent):
    return Row(path, None, who, sent, is_json=True, only_asks=only_asks)


def api(path, who, /, *, only_asks=False, **sent):
    return Row(f"/api/{path}", None, who, sent, True, only_asks, needs_csrf=False, by_token=True)


def api_reads(start, ends, who=ANYONE):
    """A banned member's token is refused, where no token at all would do."""
    allowed = tuple(viewer for viewer in who if viewer != "banned")
    return [replace(row, by_token=True) for row in pages(f"/api/{start}", ends, allowed)]


def pages(start, ends, who=ANYONE):
    return [page(start + end.strip("."), who) for end in ends.split()]


def admin(model, one):
    start = f"/admin/{model}/"
    return [
        *pages(start, f". {one}/change/ {one}/history/", ADMINISTRATOR),
        onward(f"{start}{one}/", ADMINISTRATOR),
        action(f"{start}{one}/change/", NOBODY, nickname="Renamed", name="Renamed"),
        action(start, NOBODY, action="delete_selected", _selected_action=one, post="yes"),
        form(f"{start}add/", NOBODY, name="Added"),
        form(f"{start}{one}/delete/", NOBODY, post="yes"),
    ]


MOVE = "Non-combat moves: 1 arm from Russia to Archangel"
STEP, BOX_STEP = {"step": "{step}", "key": "new"}, {"step": "{box_step}", "key": "new"}
REASON = {"reason": AWKWARD}
REPORT = {"offence": "cheating", "words": AWKWARD}
DICE = {"key": "new", "turn": SHORT, "entropy": AWKWARD, "others": "O'partner"}
NEW_PASSWORD = {"password1": "a new password", "password2": "a new password"}

GAMES = [
    *pages("/", ". games/ maps/units.svg maps/revised.svg maps/revised.json"),
    *pages("/rules/", ". house-rules/ classic/"),
    *pages("/odds/", ". fragment?attacker=1+inf&defender=1+inf"),
    form(
        "/games/new/",
        MEMBERS,
        side="Axis",
        opponent="member",
        nickname="O'partner",
        chain_end="{chain}",
        entropy=AWKWARD,
    ),
    action(
        "/games/new/?edition=aa50-1941",
        MEMBERS,
        save_preset="1",
        preset_name=f"{SHORT}2",
        house="partisans",
    ),
    form("/computer/", MEMBERS, side="Axis", level="easy", chain_end="{chain}", entropy=AWKWARD),
    action("/games/{watched}/stop", PLAYER),
    *(page(f"/games/{{{game}}}/") for game in ("invitation", "elsewhere", "disputed")),
    action("/games/{invitation}/join", OPPONENT, entropy=AWKWARD),
    action("/games/{open_game}/join", NOT_THE_PLAYER, entropy=AWKWARD),
    action("/games/{invitation}/decline", OPPONENT),
    action("/games/{invitation}/withdraw", PLAYER),
    *pages(
        "/games/{game}/", ". about state history?before=9 offers?units=1 standing record.txt dice"
    ),
    *pages("/games/{game}/", "odds luck.json luck/ charts/ plans/due talk/state"),
    *pages("/games/{game}/history/", ". outline now now/state now/odds"),
    call("/games/{game}/orders", PLAYER, text=f"{MOVE} # {AWKWARD}", **STEP),
    call("/games/{game}/undo", PLAYER, number="{entry}", **STEP),
    call("/games/{game}/check", PLAYERS, only_asks=True, text=AWKWARD),
    call("/games/{game}/plans/play", PLAYER, version="{plan}", **STEP),
    form(
        "/games/{game}/team",
        PLAYER,
        shown=PLAYERS,
        **{"power-UK": "{partner}", "initial-power-UK": "{player}"},
    ),
    form("/games/{corrected}/concede", PLAYERS),
    action("/games/{game}/play-on", PLAYERS),
    action("/games/{game}/new-address", PLAYERS),
    action("/games/{elsewhere}/moved", PLAYERS),
    form("/games/{elsewhere}/report", PLAYERS),
    action("/games/{won}/dispute", PLAYER, words=AWKWARD),
    form("/games/{disputed}/ruling", (*COMMANDER, *DIRECTOR), verdict="uphold", **REASON),
    form(
        "/games/{game}/corrections/?kind=edit",
        PLAYERS,
        shown=ANYONE,
        edit="Cash: USSR 30",
        send="{edit_mark}",
        **REASON,
    ),
    form("/games/{corrected}/corrections/{case}/", OPPONENT, shown=ANYONE, deed="agree"),
    action("/games/{corrected}/corrections/{case}/", PLAYERS, deed="refuse", words=AWKWARD),
    action("/games/{corrected}/corrections/{case}/", PLAYER, deed="withdraw"),
    action("/games/{referable}/corrections/{open_case}/", PLAYER, deed="refer"),
    action("/games/{corrected}/corrections/{case}/", ("player", "moderator"), deed="erase"),
    *(
        action(
            "/games/{corrected}/corrections/{referred}/",
            DIRECTOR,
            deed=deed,
            words=AWKWARD,
            step="{corrected_step}",
        )
        for deed in ("grant", "reject")
    ),
]
PRIVATE = [
    *pages("/", "sandboxes/ games/{game}/plans/ presets/ slow-play/ council/reports/", MEMBERS),
    action("/games/{game}/sandbox", MEMBERS),
    *pages("/sandboxes/{box}/", ". state history?before=9 offers?units=1 standing odds", PLAYER),
    onward("/sandboxes/{box}/keep", PLAYER),
    action("/sandboxes/{box}/close", PLAYER),
    call("/sandboxes/{box}/check", PLAYER, only_asks=True, text=AWKWARD),
    call("/sandboxes/{box}/orders", PLAYER, text=MOVE, **BOX_STEP),
    call("/sandboxes/{box}/undo", PLAYER, number="{entry}", **BOX_STEP),
    call("/sandboxes/{box}/back", PLAYER, **BOX_STEP),
    call("/sandboxes/{box}/reset", PLAYER, **BOX_STEP),
    form("/games/{game}/plans/USSR/1", PLAYER, text=f"{MOVE} # {AWKWARD}"),
    action("/presets/{preset}/rename", PLAYER, name=f"{SHORT}3"),
    action("/presets/{preset}/delete", PLAYER),
    form("/standing-orders/", MEMBERS, losses="inf, art"),
    action("/standing-orders/apply", PLAYERS),
]
ALLIED = [
    form(
        "/games/new/allied/",
        MEMBERS,
        size="3",
        hours="48",
        invited="O'partner",
        chain_end="{chain}",
        entropy=AWKWARD,
    ),
    *pages("/", "games/{table}/ rankings/allied/"),
    action("/games/{table}/seats/join", ONLOOKERS, entropy=AWKWARD),
    action("/games/{table}/seats/invite", PLAYER, invited="Leaver"),
    action("/games/{table}/seats/leave", PLAYERS),
    action("/games/{table}/seats/start", PLAYER),
    action("/games/{table}/seats/fill", PLAYER, level="easy"),
    action("/games/{short}/seats/take", ONLOOKERS, seat="{seat}"),
    call("/games/{short}/rounds/take", ONLOOKERS, seat="{seat}"),
    *pages("/games/{allied}/", ". about history/ record.txt dice talk/state"),
    *pages("/games/{allied}/rounds/", "0/ 0/map.png 0/state state log"),
    action("/games/{allied}/write", PLAYERS, round="0", text=AWKWARD),
    action("/games/{allied}/vote", PLAYERS, round="0", motion="pause", agrees="on"),
    call("/games/{allied}/rounds/preview", PLAYERS, only_asks=True, text=AWKWARD),
    call("/games/{allied}/rounds/orders", PLAYERS, round=0, text=AWKWARD),
    call("/games/{allied}/rounds/vote", PLAYERS, round=0, motion="pause"),
    call("/games/{allied}/rounds/resign", PLAYERS),
    form("/games/{allied}/concede", PLAYERS),
    form("/games/{allied}/ruling", COMMANDER, verdict="void", **REASON),
]
LADDERS = [
    *pages("/ladders/", ". revised/ revised/standings.csv revised/results.csv"),
    *pages("/ladders/{ladder}/", ". matches/ challenges/ rules/"),
    *pages("/members/", ". O'player/ O'player/against/O'opponent/"),
    *pages("/", "challenges/{challenge}/ matches/{match}/"),
    form(
        "/ladders/new/", ADMINISTRATOR, name=f"New {SHORT}", edition="classic", rule_set="members"
    ),
    form(
        "/ladders/{ladder}/settings/",
        ADMINISTRATOR,
        as_before="{rules}",
        name=f"{SHORT}2",
        **REASON,
    ),
    action("/ladders/{ladder}/close", ADMINISTRATOR, **REASON),
    action("/ladders/{closed}/reopen", ADMINISTRATOR, **REASON),
    action("/ladders/classic/join", MEMBERS),
    action("/ladders/revised/profile", MEMBERS, dice="both"),
    form("/ladders/{ladder}/challenge/?opponents=O'partner", MEMBERS, kind="reported"),
    action("/challenges/{challenge}/accept", OPPONENT),
    action("/challenges/{challenge}/decline", OPPONENT),
    action("/challenges/{challenge}/withdraw", PLAYER),
    action("/matches/{match}/stars", PLAYER, receiver="{opponent}", count="4"),
    form("/ladders/{ladder}/import/", ORGANISERS, files=b"nickname,rating\nOld Hand,1500\n"),
    *pages("/imports/", "{import}/ {faulty}/ {faulty}/faults.csv", ORGANISERS),
    action("/imports/{import}/answer", ORGANISERS, joined="yes"),
    action("/imports/{own_import}/refer", COMMANDER),
    action("/imports/{import}/confirm", ORGANISERS, fingerprint="{fingerprint}", invite="on"),
    action("/imports/{import}/discard", ORGANISERS),
    *pages("/tournaments/", ". {entry_cup}/ {cup}/"),
    form(
        "/tournaments/new/",
        ORGANISERS,
        name=SHORT,
        words=AWKWARD,
        ladder="{ladder_pk}",
        format="knockout",
        kind="reported",
        most_entrants="8",
        closes_at="{tomorrow}T23:00",
    ),
    action("/tournaments/{entry_cup}/enter", ONLOOKERS),
    action("/tournaments/{entry_cup}/take-back", PLAYERS),
    action("/tournaments/{entry_cup}/start", ORGANISERS),
    form("/tournaments/{cup}/withdraw/", PLAYERS),
    form("/tournaments/{cup}/call-off/", ORGANISERS, **REASON),
    form("/tournaments/{stalled}/pairings/{pairing}/", ORGANISERS, verdict="1", **REASON),
]
CLOCKS = [
    form("/absences/", MEMBERS, first="{tomorrow}", last="{tomorrow}", note=AWKWARD),
    action("/absences/{absence}/end", PLAYER),
    form("/games/{silent_game}/claim", PLAYER, words=AWKWARD),
    page("/claims/{claim}/", (*PLAYERS, *ORGANISERS)),
    action("/claims/{claim}/answer", OPPONENT, words=AWKWARD),
    action("/claims/{claim}/withdraw", PLAYER),
    action("/claims/{claim}/decide", COMMANDER, verdict="turned down", **REASON),
    action("/matches/{slow_match}/warn", PLAYER),
    page("/slow-play/cleared/", OFFICERS),
    action("/slow-play/{warning}/clear", OPPONENT),
    action("/slow-play/{warning}/withdraw", PLAYER),
    action("/slow-play/{warning}/claim", PLAYER),
    form("{warning_link}", ANYONE),
    form("/slow-play/link/guessed/", NOBODY),
]
TRIPLEA = {"numdice": "2", "numsides": "6", "times": "2", "max": "6", "subject": AWKWARD}
TRIPLEA |= {"roller": "{partner_email}", "email1": "{partner_email}", "email2": "{partner_email}"}
ROLLS = [
    *pages("/", "dice/ games/{elsewhere}/rolls/ dice/battles/{battle}/"),
    *pages("/dice/books/{book}", "/ /{roll}/ /{roll}.txt /{roll}/battle/"),
    page("/dice/books/{book}.txt"),
    *pages("/dice/triplea/", ". fieldpost.properties"),
    Row("/dice/check/", ANYONE, ANYONE, {"text": f"Dice book: {AWKWARD}"}, only_asks=True),
    form("/dice/roll/", MEMBERS, dice="2", lines="1", purpose=AWKWARD, forces=AWKWARD, **DICE),
    form(
        "/dice/battles/new/",
        MEMBERS,
        edition="revised",
        ground="land",
        attackers="1 inf",
        defenders="1 inf",
        place=SHORT,
        to_the_end="on",
        **DICE,
    ),
    action("/dice/battles/{battle}/answer", PLAYER, step="0", answer="{answer}", entropy=AWKWARD),
    # TripleA has no login: the address of a member who has switched it on is all that it sends.
    *(Row(path, None, ANYONE, TRIPLEA, needs_csrf=False) for path in ("/api/roll", "/MARTI.php")),
]
TALK = [
    *pages("/board/", ". general/ search/?q=script topics/{topic}/"),
    onward("/board/topics/{topic}/unread/"),
    onward("/board/posts/{post}/"),
    form("/board/general/new/", MEMBERS, title=f"2 {AWKWARD}", text=AWKWARD),
    form("/board/announcements/new/", OFFICERS, title=AWKWARD, text=AWKWARD),
    action("/board/topics/{topic}/reply/", MEMBERS, text=AWKWARD),
    action("/board/topics/{topic}/read", MEMBERS, number="2"),
    action("/board/topics/{topic}/follow", MEMBERS, follows="yes"),
    action("/board/read", MEMBERS),
    form("/board/posts/{post}/edit/", PLAYER, title=SHORT, text=SHORT),
    form("/board/topics/{topic}/moderate/", MODERATORS, deed="lock", **REASON),
    form("/board/posts/{post}/moderate/", MODERATORS, deed="hide", **REASON),
    form("/games/{game}/talk/public/1/moderate/", MODERATORS, deed="hide", **REASON),
    form("/games/{game}/talk/public/", PLAYERS, shown=ANYONE, text=AWKWARD),
    form("/games/{game}/talk/team/", PLAYER, text=AWKWARD),
    form("/games/{allied}/talk/{pair}/", PLAYERS, text=AWKWARD),
    onward("/games/{game}/talk/team/1/", PLAYER),
    action("/games/{game}/talk/team/read", PLAYER, number="1"),
    call("/games/{allied}/talk/say", PLAYERS, channel="{pair}", text=AWKWARD, key=""),
    call("/games/{game}/talk/seen", PLAYER, channel="team", number=1),
]
COUNCIL = [
    *pages("/council/", "conduct/ rules/ proposals/ proposals/{proposal}/"),
    page("/council/desk/", OFFICERS),
    form(
        "/council/records/{partner}/",
        MODERATORS,
        shown=(*MODERATORS, *COMMANDER),
        deed="warn",
        **REASON,
    ),
    action("/council/records/{partner}/", MODERATORS, deed="mute", days="3", **REASON),
    action("/council/records/{partner}/", MODERATORS, deed="dismiss", confirmed="1", **REASON),
    action(
        "/council/records/{partner}/",
        (*MODERATORS, *COMMANDER),
        deed="ban",
        confirmed="1",
        **REASON,
    ),
    action("/council/records/{muted}/", MODERATORS, deed="unmute", **REASON),
    action("/council/records/{banned}/", ADMINISTRATOR, deed="unban", confirmed="1", **REASON),
    form(
        "/council/reports/{report}/",
        MODERATORS,
        shown=(*PLAYER, *MODERATORS),
        deed="reject",
        **REASON,
    ),
    form("/council/report/member/{partner}/", MEMBERS, **REPORT),
    form("/council/report/post/{reply}/", MEMBERS, **REPORT),
    form("/council/report/remark/{game}/team/1/", PLAYER, **REPORT),
    form("/council/proposals/new/", MEMBERS, title=SHORT, text=AWKWARD),
    action("/council/proposals/{proposal}/vote", MEMBERS, vote="for"),
    action("/council/proposals/{proposal}/withdraw", PLAYER),
    form("/council/proposals/{proposal}/strike/", MODERATORS, **REASON),
    page("/officers/"),
    page("/officers/log/", MEMBERS),
    page("/officers/duplicates/", MODERATORS),
    page("/officers/accounts/", ADMINISTRATOR),
    form("/officers/appoint/", ADMINISTRATOR, member="O'spectator", role="moderator", **REASON),
    form("/officers/remove/", ADMINISTRATOR, member="O'director", role="director", **REASON),
    form(
        "/officers/accounts/address/",
        ADMINISTRATOR,
        member="Veteran",
        address="v@example.org",
        **REASON,
    ),
    form(
        "/officers/accounts/rename/",
        ADMINISTRATOR,
        member="Leaver",
        nickname="Old Soldier",
        **REASON,
    ),
    form("/administrator/guessed/", NOBODY),
]
ACCOUNTS = [
    form("/settings/", MEMBERS, time_zone="Europe/Paris"),
    form("/settings/leave/", MAY_LEAVE, shown=MEMBERS, confirmed="1"),
    action("/settings/come-back", NOBODY),
    *pages("/settings/data/", ". export.zip", MEMBERS),
    replace(
        form("/settings/data/erase/", MAY_LEAVE, shown=MEMBERS, password=PASSWORD), spared=PLAYERS
    ),
    form("/officers/accounts/erase/", ADMINISTRATOR, member="Veteran", password=PASSWORD),
    form("/settings/tokens/", MEMBERS, name=f"{SHORT}2"),
    action("/settings/tokens/{token}/revoke", PLAYER),
    form("/settings/webhook/", MEMBERS, url=f"{HOOKS}/new", form="slack"),
    action("/settings/webhook/test", PLAYER),
    action("/settings/webhook/remove", PLAYER),
    Row("{unsubscribe}", ANYONE, ANYONE, needs_csrf=False),
    Row("/unsubscribe/guessed/", NOBODY, NOBODY, needs_csrf=False),
    form(
        "/accounts/signup/",
        SIGNED_OUT,
        username="Newcomer",
        email="n@example.org",
        password1=PASSWORD,
    ),
    form("/accounts/login/", SIGNED_OUT, login="O'partner", password=PASSWORD),
    action("/accounts/login/", NOBODY, login="O'banned", password=PASSWORD),
    Row("/accounts/logout/", MEMBERS),
    *pages("/accounts/", "inactive/ confirm-email/ password/reset/done/ password/reset/key/done/"),
    form("/accounts/email/", MEMBERS, action_add="", email="other@example.org"),
    form("/accounts/confirm-email/{confirmation}/", ANYONE),
    form("/accounts/password/change/", MEMBERS, oldpassword=PASSWORD, **NEW_PASSWORD),
    form("/accounts/password/set/", NOBODY, **NEW_PASSWORD),
    form("/accounts/password/reset/", ANYONE, email="{partner_email}"),
    Row("/accounts/password/reset/key/{reset}/", ANYONE, NOBODY, NEW_PASSWORD, leads_on=True),
    form("/accounts/reauthenticate/", NOBODY, password=PASSWORD),
    *(
        form(f"/accounts/{path}", NOBODY, code="guessed")
        for path in ("reauthenticate/code/", "reauthenticate/code/confirm/", "login/code/confirm/")
    ),
]
ADMIN = [
    *pages("/admin/", ". members/ jsi18n/ password_change/done/", ADMINISTRATOR),
    form(
        "/admin/password_change/",
        ADMINISTRATOR,
        old_password=PASSWORD,
        new_password1="a new password",
        new_password2="a new password",
    ),
    Row(
        "/admin/login/",
        ADMINISTRATOR,
        ADMINISTRATOR,
        {"username": "O'administrator", "password": PASSWORD},
        leads_on=True,
    ),
    action("/admin/logout/", NOBODY),
    page("/admin/autocomplete/", NOBODY),
    page("/admin/elsewhere/", NOBODY),
    onward("/admin/r/{member_type}/{player}/", ADMINISTRATOR),
    *admin("members/member", "{player}"),
    *admin("mail/letter", "{letter}"),
    *admin("games/game", "{game}"),
    *admin("account/emailaddress", "{address}"),
    *admin("auth/group", "{group}"),
]
API = [
    *pages("/api/", ". openapi.json"),
    page("/api/elsewhere", NOBODY),
    *api_reads("", "editions editions/revised/board games allied/board allied/ranking dice/books"),
    *api_reads("", "me turns dice/chain", MEMBERS),
    *api_reads("", "odds/battle?attacker=1+inf&defender=1+inf odds/raid?attacker=1+bmb&value=8"),
    *api_reads("ladders", ". /revised/standings /revised/matches"),
    *api_reads("dice/books/{book}/", "rolls record"),
    *api_reads("games/{game}", ". /history /record /odds /view /rolls /choices /moves?units=1"),
    *api_reads("games/{allied}", ". /history /record"),
    *api_reads("allied/games/{allied}/", "view choices"),
    *api_reads("allied/games/{allied}/", "orders", PLAYERS),
    api("allied/games", MEMBERS, size=3, entropy=AWKWARD),
    api("allied/games/computer", MEMBERS, size=3, entropy=AWKWARD),
    api("allied/games/{allied}/check", PLAYERS, only_asks=True, text=AWKWARD),
    api("allied/games/{allied}/orders", PLAYERS, round=0, text=AWKWARD),
    api("dice/rolls", MEMBERS, key="new", dice=1, purpose=AWKWARD, entropy=AWKWARD),
    api("games/chain", MEMBERS, only_asks=True),
    api("games", MEMBERS, edition="classic", side="Axis", entropy=AWKWARD),
    api("games/computer", MEMBERS, edition="classic", side="Axis", entropy=AWKWARD),
    api("games/{invitation}/join", OPPONENT, entropy=AWKWARD),
    api("games/{invitation}/decline", PLAYERS),
    api("games/{corrected}/concede", PLAYERS),
    api("games/{game}/orders", PLAYER, text=f"{MOVE} # {AWKWARD}", **STEP),
    api("games/{game}/undo", PLAYER, number="{entry}", **STEP),
    api("games/{game}/check", PLAYERS, only_asks=True, text=AWKWARD),
]

TABLE = {
    "games": GAMES,
    "private": PRIVATE,
    "allied": ALLIED,
    "ladders": LADDERS,
    "clocks": CLOCKS,
    "rolls": ROLLS,
    "talk": TALK,
    "council": COUNCIL,
    "accounts": ACCOUNTS,
    "admin": ADMIN,
    "api": API,
}
