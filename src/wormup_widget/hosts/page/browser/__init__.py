"""The host inside an exported page. It runs on Pyodide, with no threads, Jupyter or Bokeh."""
