"""Files to hand out: a notebook as one web page, in `page.py`, and the rules sheet."""
