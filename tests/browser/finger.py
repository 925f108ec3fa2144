"""A finger on a board's screen."""


class Finger:
    def __init__(self, board):
        self.board, self.screen = board, board.page.context.new_cdp_session(board.page)

    def touch(self, kind, *pixels):
        points = [{"x": x, "y": y, "id": k} for k, (x, y) in enumerate(pixels)]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def drag(self, *points, shown=None):
        self.board.table.scroll_into_view_if_needed()
        self.board.settle()
        self.swipe(*[self.board.pixel(*point) for point in points], shown=shown)

    def swipe(self, *pixels, shown=None):
        """It is not lifted until what is to be `shown` has come."""
        for k, pixel in enumerate(pixels):
            self.touch("touchMove" if k else "touchStart", pixel)
        if shown:
            self.board.root.locator(shown).first.wait_for()
        self.touch("touchEnd")

    def tap(self, *buttons):
        for button in buttons:
            with self.board.changing():
                self.board.tap(button)
