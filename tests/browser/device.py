"""A student's device, for exported pages."""

from playwright.sync_api import expect

from tests.browser.board_view import BoardView
from wormup_widget.app.game import prompts

# Rivals wait so that people can follow them. A test need not.
HURRY = f"""const later = setTimeout, pauses = [{prompts.PAUSE}, {prompts.PAUSE_AFTER_REVEAL}];
    setTimeout = (then, wait) => later(then, pauses.includes(wait) ? 1 : wait)"""


class Device:
    """One browser profile with no network, whose tabs may be closed and opened."""

    def __init__(self, browser, folder, **options):
        self.context = browser.new_context(offline=True, reduced_motion="reduce", **options)
        self.context.add_init_script(HURRY)
        self.folder, self.faults = folder, []
        self.context.on("request", self._asked)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))

    def _asked(self, request):
        if not request.url.startswith(("blob:", "data:", self.url)):
            self.faults.append(request.url)

    def open(self, file):
        self.url, self.tab = file.as_uri(), self.context.new_page()
        self.tab.goto(self.url)
        expect(self.tab.locator(".wu-status progress")).to_have_count(0, timeout=60_000)

    def board(self, part=0):
        return BoardView(self.tab, self.tab.locator(f"[data-part='{part}'] .wormup").first).ready()

    def press(self, name, within="header"):
        self.tab.locator(within).get_by_role("button", name=name, exact=True).last.click()

    def give_name(self, name, button):
        self.tab.locator("dialog input").fill(name)
        self.press(button, "dialog")

    def changing_student(self, act):
        """Returns once the lesson has been opened again."""
        before = self.board().root.element_handle()
        act()
        before.wait_for_element_state("hidden")

    def download(self, act):
        with self.tab.expect_download() as caught:
            act()
        caught.value.save_as(path := self.folder / caught.value.suggested_filename)
        return path
