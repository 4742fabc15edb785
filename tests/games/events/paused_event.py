"""An event in mid-course, made through the API of a running site."""

from tests.boards import SHUFFLE


def hold_a_paused_event(organiser, first, second):
    """Its first game is decided, and its second is paused."""
    clock = {"initial_s": 3600, "periods": 3, "period_s": 30}
    event = organiser.post("events", name="Þing", variant="brandubh", format="match", clock=clock, rated=True)
    actions = f"events/{event['id']}/actions"
    for player in (first, second):
        player.post(actions, type="join")
    [game] = organiser.post(actions, type="start")["games"]
    for move in SHUFFLE[:2]:
        state = first.read(game["id"])
        action = {"type": "move", "move": move, "turn_id": state["turn_id"]}
        answers = [player.http.post(f"games/{game['id']}/actions", json=action) for player in (first, second)]
        assert any(answer.is_success for answer in answers)
    organiser.post(actions, type="adjudicate", game=game["id"], winner="defenders", reason="Rule 4")
    organiser.post(actions, type="announce", text="Skål")
    organiser.post(actions, type="pause")
    return event["id"]
