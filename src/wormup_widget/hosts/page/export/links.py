"""Links that would lead nowhere, since the files beside a notebook are not beside its page."""

import re

# The HTML has been cleaned, so its tags are in this one form.
_DEAD = re.compile(r'<a(?! href="(?:https?|mailto):)(?: [^>]*)?>(.*?)</a>', re.DOTALL | re.I)


def without_dead_links(html: str) -> str:
    """Each link that is not to the web or to an email address, as its words alone.

    >>> without_dead_links('<a href="next.ipynb">Next</a> <a href="https://example.org">Web</a>')
    'Next <a href="https://example.org">Web</a>'
    """
    return _DEAD.sub(r"\1", html)
