"""A game judged against the solver, and the lesson that is made from its mistakes."""
