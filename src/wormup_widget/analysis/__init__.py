"""The analysis of a game: odds, equilibria and playouts. It returns data, and draws nothing."""
