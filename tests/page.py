from wormup_widget import Board


class Page:
    """Sends intents as a view does, and keeps everything that Python sends to the browser."""

    def __init__(self, *arguments, **options):
        self.board = Board(*arguments, **options)
        self.heard = []
        self.board._send = lambda message, buffers=None: self.heard.append(message)

    @property
    def state(self):
        return self.board._state

    def send(self, kind, **fields):
        self.board._handle_custom_msg(
            {"type": kind, "id": len(self.heard), "at": self.state["at"], **fields}, []
        )
        reply = self.heard[-1].get("content", self.state["reply"])
        return {key: value for key, value in reply.items() if key != "to"}

    def bid(self, *faces):
        for face in faces:
            assert self.send("bid", face=face) == {}

    def watch_bots(self):
        while self.state["offer"]["kind"] == "bot":
            self.send("bot")
