"""Plots. Their data is made apart from their figures, so that a page needs no Bokeh in Python."""
