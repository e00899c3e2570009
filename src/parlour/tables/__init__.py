"""People round a match.

A `Table` is the fold of its log. A request is a function that looks at the table and gives the
next event or a refusal. A `Room` commits that event and only then folds it in and tells anyone.
`Rooms` keeps those that are in use.
"""
