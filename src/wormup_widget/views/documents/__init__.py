"""Things to take away: a note's HTML, a handout, a notebook, Python and the rules sheet."""
