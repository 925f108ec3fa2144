"""What the phones are shown of a board that teams vote on."""

from ....bots.seats import Vote
from ....text import Message
from ...board.model import BoardModel
from ...board.view import board_moment, board_prompt, board_seats, board_title, note_view
from ...game.prompts import Wording, bid_prompt
from ...game.view import game_view, waiting_stamps
from ...protocol import prompts, views
from ...viewers import watcher


class TeamViews:
    """The parts of a board, in one language. Make it with the study's lock held.

    A team sees no more than any watcher does, so not even its own sealed bid.
    """

    def __init__(self, model: BoardModel, language: str) -> None:
        viewer, game = watcher(language), model.game
        self.say = say = model.say_to(viewer)
        self._position, self._stamps = game.position, model.stamps
        self._moment = board_moment(model, viewer, say)
        self._prompt = board_prompt(model, viewer, say)
        self._title, self._note = board_title(model, say), note_view(game.node, viewer)
        teams = (None, *game.position.players)
        self._seats = {team: board_seats(model, viewer, say, you=[team]) for team in teams}

    def view(self, team: str | None, vote: Vote | None, student: int) -> views.View:
        """`vote` is the team's, while that is open."""
        say, prompt = self.say, self._prompt
        earlier = vote.faces.get(student) if vote else None
        if face := earlier if vote and student in vote.decided else None:
            text = say(Message("You voted for {face}.", face=face))
            prompt = prompts.WaitPrompt(text=text, hint=say(Message("Your team is still voting.")))
        elif team and vote:
            how = Message("The face with the most votes is your team's bid.")
            if earlier:
                how = Message(
                    "You voted for {face}. That stands unless you change it.", face=earlier
                )
            wording = Wording(Message("Vote for your team's bid."), how)
            prompt = bid_prompt(self._position, team, wording, say)
        state = views.State(
            **self._moment,
            stamps=waiting_stamps(self._stamps) if face else self._stamps,
            seats=self._seats.get(team, self._seats[None]),
            prompt=prompt,
            undo=bool(face),
            mode="play",
            title=self._title,
            annotated=bool(self._note.html),
        )
        return game_view(self._position, state, say, note=self._note)
