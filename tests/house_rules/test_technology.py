"""The trees, escorts, rockets and the bomb at a live table."""

from tests.referee.sitting import ALLIES, AXIS, Sitting

RAID = "Northwestern Europe: Germany {} / United Kingdom: UK {}"


def sitting(position, *options):
    return Sitting(position, edition="aa50-1941", options=options)


def test_a_letter_may_count_on_a_breakthrough_in_its_own_tree():
    game = sitting("Poland: Germany 1 arm", "tech-trees")
    letter = "Germany turn 2 / Research: 1 token for {} / Purchases: upgrade 1 arm in Poland"
    assert not game.review(AXIS, letter.format("land")).faults
    assert [fault.rule for fault in game.review(AXIS, letter.format("sea")).faults] == [
        "land-elite-armor"
    ]


def test_the_form_offers_the_tokens_that_can_be_held():
    game = sitting("Poland: Germany 1 arm", "land-radar", "sea-shipyards")
    game.play(AXIS, "1 token for land")
    view = game.table.view(AXIS)
    assert view.forms[0].plain_lines() == [
        "1 token for land",
        "1 token for sea",
        "2 tokens for sea",
    ]
    assert view.house_status == ["Germany holds research tokens: 1 for land."]


def test_a_click_sends_the_bomb_with_one_bomber_and_the_rest_along():
    position = RAID.format("2 bmb, 1 ftr", "1 ic") + " / Technology: Germany air-atomic-bomb"
    game = sitting(position, "air-atomic-bomb", "fighter-escorts")
    game.play(AXIS, "Combat movement:")
    offer = game.offer("Northwestern Europe", "bmb ftr", "United Kingdom", "atomic")
    missions = [line.split()[-1] for line in offer.orders.splitlines()]
    assert missions == ["atomic-bombing", "bombing", "escorting"]
    game.play(AXIS, offer.orders + " / Non-combat moves:")
    lasting = game.table.game.state.lasting_damage["United Kingdom"]
    assert [(m.sign, m.figure) for m in game.table.view(()).markers] == [("atomic", str(lasting))]
    assert game.units("United Kingdom")["Germany"] == {"ftr": 1, "bmb": 2}


def test_nobody_else_is_offered_the_bomb():
    game = sitting(RAID.format("1 bmb", "1 ic"), "air-atomic-bomb")
    game.play(AXIS, "Combat movement:")
    labels = {offer.label for offer in game.offers("Northwestern Europe", "bmb")}
    assert "Bomb the factory" in labels
    assert "Drop the atomic bomb" not in labels


def test_a_letter_may_list_the_bomb_under_its_target():
    game = sitting(
        RAID.format("1 bmb", "1 ic") + " / Technology: Germany air-atomic-bomb", "tech-trees"
    )
    game.post(
        AXIS, "Combat movement: / United Kingdom / w/1 bmb f/ Northwestern Europe atomic-bombing"
    )
    assert "to United Kingdom atomic-bombing" in game.player.record()


def test_each_gun_is_offered_its_rocket():
    game = sitting(
        RAID.format("2 aa", "1 ic") + " / Technology: Germany air-rockets", "air-rockets"
    )
    game.play(AXIS, "Combat movement:")
    for _ in range(2):
        (rocket,) = game.table.view(AXIS).prompt.rockets
        game.play(AXIS, rocket.orders)
    assert game.table.view(AXIS).prompt.rockets == []


def test_the_defender_chooses_which_kinds_intercept():
    game = sitting(RAID.format("3 bmb", "1 ftr, 1 fb, 1 ic"), "fighter-escorts", "fighter-bombers")
    standing = game.table.standing_choices(ALLIES, "United Kingdom").choices
    assert "1 ftr, 1 fb in United Kingdom intercept" in [choice.orders for choice in standing]
    game.play(ALLIES, "Ask me in each battle")
    game.play(AXIS, "Combat movement: 3 bmb from Northwestern Europe to United Kingdom bombing")
    game.play(AXIS, "End phase / United Kingdom: fight")
    choices = {choice.label: choice.orders for choice in game.table.view(ALLIES).prompt.choices}
    outcome = game.play(ALLIES, choices["Intercept with 1 fb"])
    assert outcome.locked[0].report[0] == "UK 1 fb rise against the raid."
    assert game.units("United Kingdom")["UK"] == {"ftr": 1, "fb": 1, "ic": 1}
