"""The host inside an exported page. It runs on Pyodide, with no threads, Jupyter or Bokeh.

The browser's storage holds ordinary files: under each student's random id, one progress file, and
a study file for each board. So a worker that crashes or hangs is simply replaced.
"""
