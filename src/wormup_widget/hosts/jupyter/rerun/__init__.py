"""What makes Run All harmless: a cell that is run again acts where it acted before.

`board.annotate(...)` writes at the moment shown, and a person may have clicked the board to that
moment. Run All repeats the call but not the clicks. So the cell and the call each leave a bookmark
in the study. A board that nobody has touched goes to a cell's bookmark as the cell starts, and to
a call's as the call is made. Reading an attribute never moves a board.
"""
