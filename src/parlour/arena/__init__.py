"""Tournaments between house bots, users' classes and language models.

A `plan` lists the games. `running` hands them to workers, each of which plays a `bout`, and keeps
what comes back in a `folder`. The `standings` are worked out from there, and the `report` and the
`exports` are made from them. `solving` puts puzzles to a model.
"""
