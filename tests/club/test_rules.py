import pytest

from fieldpost.catalogue import EDITIONS, SIMULTANEOUS

GAMES = EDITIONS | SIMULTANEOUS


@pytest.mark.parametrize("edition", GAMES.values(), ids=GAMES)
def test_a_stranger_finds_the_rules_of_each_edition(client, edition):
    path = f"/rules/{edition.name}/"
    assert f'href="{path}"' in client.get("/rules/").text
    assert f"<h1>{edition.title}</h1>" in client.get(path).text


def test_an_unknown_edition_has_no_rules(client):
    assert client.get("/rules/pacific/").status_code == 404


def test_the_new_game_form_links_to_its_editions_rules(german):
    assert 'href="/rules/europe/"' in german.get("/games/new/?edition=europe").text


@pytest.mark.parametrize(
    ("text", "status"),
    [("Purchases: 9 bb", 422), ("Research: 1 die for rockets\nPurchases: 9 bb", 200)],
    ids=["refused whole", "refused after dice"],
)
def test_a_refusal_links_to_its_rule(game, soviet, text, status):
    answer = soviet.send(game, text=text)
    assert (answer.status_code, answer.json()["refusal"]["link"]) == (
        status,
        "/rules/revised/#cash",
    )
