"""The house rules of battle at a live table. Under low luck these battles are certain."""

from tests.referee.sitting import ALLIES, AXIS, Sitting

ATTACK = "Combat movement: / {} from Poland to East Poland / Combat:"


def sitting(options, attackers, defenders, more=""):
    position = f"Poland: Germany {attackers} / East Poland: USSR {defenders}{more}"
    return Sitting(position, edition="aa50-1941", options=("low-luck", *options))


def lines_of(forms):
    return [form.prefix + line for form in forms for line in form.plain_lines()]


def test_the_attacker_is_offered_each_part_and_asked_again():
    table = sitting(["both-retreat"], "4 arm", "6 inf")
    table.play(AXIS, ATTACK.format("4 arm") + " / East Poland: fight")
    offered = {choice.label: choice.orders for choice in table.table.view(AXIS).prompt.choices}
    assert "Retreat 2 arm to Poland" not in offered  # That would be all of them.
    table.play(AXIS, offered["Retreat 1 arm to Poland"])
    assert "Fight on" in [choice.label for choice in table.table.view(AXIS).prompt.choices]
    table.play(AXIS, "Done")
    assert table.units("Poland") == {"Germany": {"arm": 1}}


def test_a_defender_who_asks_for_it_chooses_a_retreat_from_forms():
    table = sitting(["both-retreat"], "4 arm", "3 inf")
    table.play(ALLIES, "Standing orders USSR: Contact me for both-retreat")
    table.post(AXIS, "Germany turn 2 / " + ATTACK.format("4 arm") + " / Done")
    line = "USSR invokes Retreat from East Poland after round 1 to Belorussia"
    assert line in lines_of(table.table.view(ALLIES).forms)
    table.play(ALLIES, line)
    assert table.units("Belorussia") == {"USSR": {"inf": 1}}
    assert table.units("East Poland") == {"Germany": {"arm": 3}}


def test_assistance_is_secret_until_it_flies():
    table = sitting(["fighter-bombers"], "2 arm", "1 inf", " / Belorussia: USSR 2 fb")
    line = "Standing orders USSR: 2 fb in Belorussia assist East Poland until round 1"
    assert line in lines_of(table.table.standing_choices(ALLIES, "East Poland").forms)
    table.play(ALLIES, line)
    table.play(AXIS, ATTACK.format("2 arm"))
    assert "2 fb in Belorussia" not in repr(table.table.view(AXIS)) + table.player.record()
    table.play(AXIS, "Done")
    assert table.units("East Poland") == {"Germany": {"arm": 1}}
    assert table.units("Belorussia") == {"USSR": {"fb": 2}}


def test_the_attacker_is_offered_where_the_winter_drives_units():
    table = sitting(
        ["soviet-winter"], "3 arm", "2 inf", " / Baltic States: owner Germany; Germany 1 arm"
    )
    table.play(ALLIES, "Standing orders USSR: Winter in round 2")
    table.play(AXIS, "Combat movement: / 1 arm from Baltic States to East Poland")
    table.play(AXIS, "3 arm from Poland to East Poland / Combat:")
    assert "Combat: East Poland: withdraw to Poland" in lines_of(table.table.view(AXIS).forms)
    assert "friendly" in table.refusal(AXIS, "East Poland: withdraw to Germany").message


def test_a_standing_line_with_a_list_of_units_is_not_cut_up_like_purchases():
    table = sitting(["both-retreat", "na-blitzkrieg"], "1 arm", "2 inf, 1 art")
    table.play(AXIS, "Purchases:")
    line = "Retreat 1 art, 2 inf from East Poland after round 1 to Belorussia"
    table.play(ALLIES, line)
    assert line in repr(table.table.view(ALLIES))


def test_a_line_that_ends_in_a_round_is_no_turn_heading():
    table = sitting(["soviet-winter"], "3 arm", "2 inf")
    table.post(ALLIES, "Special instructions: / Winter in round 2")
    table.play(AXIS, ATTACK.format("3 arm"))
    assert "It is winter in the USSR." in repr(table.table.view(AXIS))


def test_a_defender_may_want_to_be_asked_about_raids_alone():
    table = sitting(["fighter-escorts"], "1 bmb", "1 ftr, 1 ic")
    table.play(ALLIES, "Standing orders USSR: / Never ask me / Contact me for fighter-escorts")
    table.play(AXIS, "Combat movement: / 1 bmb from Poland to East Poland bombing / Combat:")
    assert table.table.waiting_for == ("USSR",)


def test_the_ussr_is_offered_troops_until_its_credit_is_gone():
    table = Sitting("Manchuria: Japan 1 inf", "Japan", "aa50-1941", ("non-aggression-pact",))
    table.play(ALLIES, "Standing orders USSR: Contact me for non-aggression-pact")
    table.play(AXIS, "Combat movement: / 1 inf from Manchuria to Buryatia / Combat:")
    table.play(ALLIES, "USSR invokes If Japan invades place 1 arm in Buryatia")
    (form,) = (one for one in table.table.view(ALLIES).forms if one.rule == "non-aggression-pact")
    assert form.rows[0][0].budget == 7
    table.play(ALLIES, "USSR invokes If Japan invades place 1 inf, 1 art in Buryatia")
    assert not table.table.game.turn.reactions
