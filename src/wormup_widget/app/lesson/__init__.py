"""A lesson, which each learner works through at their own pace."""
