from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4


def test_remarks_that_arrive_together_count_once_each(club, axis, allies):
    talk = f"/games/{club.open_game(axis, allies)}/talk/"
    remarks = [(player, uuid4().hex) for player in (axis, allies, axis) for _ in range(2)]

    def send(remark):
        player, key = remark
        return player.post(f"{talk}say", channel="public", text=key, key=key).status_code

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(send, [one for one in remarks for _ in range(2)])) == {200}
    (channel,) = axis.http.get(f"{talk}state").json()["channels"]
    assert [remark["number"] for remark in channel["remarks"]] == [1, 2, 3, 4, 5, 6]
