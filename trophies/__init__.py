"""The trophy catalogue, and awarding from it."""
