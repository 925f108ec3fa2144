"""Odds, equilibria and playouts. It returns data, and draws nothing."""
