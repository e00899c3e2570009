"""One module a command, each with a function called `command`.

All are imported at every start, so each imports what is heavy inside that function.
"""
