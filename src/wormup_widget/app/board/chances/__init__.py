"""All that a board shows of the solver: the bar of chances, the Advice tab and the payoffs."""
