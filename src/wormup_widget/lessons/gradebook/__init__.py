"""Who did which task, and how it went, for one learner or a whole class."""
